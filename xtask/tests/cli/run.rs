//! Running the tool in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// Two rooms with a door between them, and a cell that is walled in.
pub(crate) const MAP: &str = "type octile\nheight 3\nwidth 7\nmap\n..@..@.\n.....@@\n..@....\n";

pub(crate) struct Folder(TempDir);

pub(crate) struct Output {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A folder whose `budgets.toml` has one workload of the test firmware, called `guard`.
pub(crate) fn project(bin: &str, limits: &str) -> Folder {
    let path = toml::Value::from(checkout("xtask/tests/firmware").to_str().unwrap());
    Folder::new()
        .with("budgets.toml", &format!("[workload.guard]\npath = {path}\nbin = '{bin}'\n{limits}"))
}

impl Folder {
    /// A folder that holds [`MAP`] as `level.map`.
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap()).with("level.map", MAP)
    }

    pub(crate) fn with(self, name: &str, content: &str) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-thimble"));
        command
            .args(arguments.split(' '))
            .current_dir(self.path(""))
            .env_remove("CARGO_TARGET_DIR");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Output {
        Output::of(&mut self.command(arguments))
    }
}

impl Output {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// Checks the exit status, and that standard error says this.
    #[track_caller]
    pub(crate) fn expect(self, status: i32, message: &str) -> Self {
        assert!(
            self.status == status && self.stderr.contains(message),
            "status {}:\n{}{}",
            self.status,
            self.stdout,
            self.stderr
        );
        self
    }

    pub(crate) fn rows(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
pub(crate) fn number(row: &Value, field: &str) -> u64 {
    row[field].as_u64().unwrap()
}

/// Each frame of a `frames.csv`: workload, number, cycles, credits, and credits spent.
pub(crate) fn frames(path: &Path) -> Vec<(String, u64, u64, u64, u64)> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

/// Checks that the workload has frames that spend their whole budget, and that each takes 60% to
/// 100% as many cycles.
#[track_caller]
pub(crate) fn check_calibration(frames_csv: &Path, row: &Value) {
    let mut frames = frames(frames_csv);
    frames.retain(|(workload, _, _, credits, spent)| {
        row["workload"] == **workload && spent >= credits
    });
    assert!(!frames.is_empty(), "{row}");
    for frame @ (_, _, cycles, credits, _) in &frames {
        let allowed = credits * 6 / 10..=credits + number(row, "worst_piece_cycles");
        assert!(allowed.contains(cycles), "{frame:?}");
    }
}
