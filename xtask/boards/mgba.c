/* Runs a Game Boy Advance ROM in mGBA with no window, a frame at a time.
 *
 * Usage: mgba ROM [STACK_END [trace]]
 *
 * Each line of input is `KEYS` or `KEYS FILE`. It runs a frame with those buttons held (the bits of
 * KEYINPUT), and saves the screen to FILE as RGBX bytes. The lines of output are:
 *
 *   log TEXT              the program wrote to mGBA's debug log
 *   error ADDRESS TEXT    the program did something that the console cannot
 *   frame ADDRESS         the frame is over, and the stack pointer has been no lower than this
 *
 * The stack pointer is watched only if STACK_END is given, and a frame ends at once if it passes that.
 * With `trace`, each instruction's address and cycles go to standard error, as two of the host's words.
 */

/* First, since the layout of mGBA's structures depends on how it was built. */
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/core/timing.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/arm.h>

enum { WIDTH = 240, HEIGHT = 160 };

static struct mCore *core;
static color_t screen[WIDTH * HEIGHT];

static void hear(struct mLogger *logger, int category, enum mLogLevel level, const char *format,
                 va_list arguments) {
    (void)logger;
    if (category == mLogCategoryById("gba.debug")) {
        printf("log ");
    } else if (level & (mLOG_FATAL | mLOG_ERROR | mLOG_WARN | mLOG_GAME_ERROR)) {
        printf("error %" PRIu32 " ", (uint32_t)((struct ARMCore *)core->cpu)->gprs[ARM_PC]);
    } else {
        return;
    }
    vprintf(format, arguments);
    printf("\n");
}

static bool save_screen(const char *path) {
    FILE *file = fopen(path, "wb");
    return file && fwrite(screen, sizeof screen, 1, file) == 1 && fclose(file) == 0;
}

static uint32_t lowest_stack = UINT32_MAX;

static void step_frame(uint32_t stack_end, bool is_traced) {
    const struct ARMCore *cpu = core->cpu;
    uint32_t frame = core->frameCounter(core);
    while (core->frameCounter(core) == frame && lowest_stack >= stack_end) {
        /* Between steps, the program counter is one instruction past the next to run. */
        uint32_t address = cpu->gprs[ARM_PC] - (cpu->executionMode == MODE_THUMB ? 2 : 4);
        uint32_t before = is_traced ? mTimingCurrentTime(core->timing) : 0;
        core->step(core);
        /* An exception's handler has a stack pointer of its own. */
        if (cpu->privilegeMode == MODE_SYSTEM && (uint32_t)cpu->gprs[ARM_SP] < lowest_stack) {
            lowest_stack = cpu->gprs[ARM_SP];
        }
        if (is_traced) {
            uint32_t record[] = {address, (uint32_t)mTimingCurrentTime(core->timing) - before};
            fwrite(record, sizeof record, 1, stderr);
        }
    }
    fflush(stderr);
}

int main(int count, char **arguments) {
    static struct mLogger logger = {.log = hear};
    core = GBACoreCreate();
    if (count < 2 || !core->init(core)) {
        return 2;
    }
    mLogSetDefaultLogger(&logger);
    mCoreInitConfig(core, NULL);
    /* Skipping a loop that looks idle would hide its cycles. */
    mCoreConfigSetValue(&core->config, "idleOptimization", "ignore");
    mCoreLoadForeignConfig(core, &core->config);
    core->setVideoBuffer(core, screen, WIDTH);
    if (!mCoreLoadFile(core, arguments[1])) {
        fprintf(stderr, "mGBA cannot load %s\n", arguments[1]);
        return 2;
    }
    core->reset(core);

    static char trace[1 << 16];
    setvbuf(stderr, trace, _IOFBF, sizeof trace);
    char line[PATH_MAX + 16];
    while (fgets(line, sizeof line, stdin)) {
        char *rest;
        line[strcspn(line, "\n")] = 0;
        core->setKeys(core, strtoul(line, &rest, 10));
        if (count > 2) {
            step_frame(strtoul(arguments[2], NULL, 10), count > 3);
        } else {
            core->runFrame(core);
        }
        if (*rest == ' ' && !save_screen(rest + 1)) {
            perror(rest + 1);
            return 2;
        }
        printf("frame %" PRIu32 "\n", lowest_stack);
        fflush(stdout);
    }
    return 0;
}
