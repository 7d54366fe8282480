/* Runs a Game Boy Advance ROM in mGBA with no window, a frame at a time.
 *
 * Usage: mgba ROM WATCHED_ADDRESS
 *
 * Each line of input is `KEYS` or `KEYS FILE`. It runs a frame with those buttons held (the bits of
 * KEYINPUT), and saves the screen to FILE as RGBX bytes. The lines of output are:
 *
 *   log TEXT              the program wrote to mGBA's debug log
 *   error ADDRESS TEXT    the program did something that the console cannot
 *   frame WORD            the frame is over, and the watched address holds this
 */

/* First, since the layout of mGBA's structures depends on how it was built. */
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/core/log.h>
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

int main(int count, char **arguments) {
    static struct mLogger logger = {.log = hear};
    core = GBACoreCreate();
    if (count != 3 || !core->init(core)) {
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

    uint32_t watched = strtoul(arguments[2], NULL, 10);
    char line[PATH_MAX + 16];
    while (fgets(line, sizeof line, stdin)) {
        char *rest;
        line[strcspn(line, "\n")] = 0;
        core->setKeys(core, strtoul(line, &rest, 10));
        core->runFrame(core);
        if (*rest == ' ' && !save_screen(rest + 1)) {
            perror(rest + 1);
            return 2;
        }
        printf("frame %" PRIu32 "\n", core->busRead32(core, watched));
        fflush(stdout);
    }
    return 0;
}
