//! Running the tool in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// Two rooms with a door between them, and a cell that is walled in.
pub(crate) const MAP: &str = "type octile\nheight 3\nwidth 7\nmap\n..@..@.\n.....@@\n..@....\n";

/// A corridor of seven cells: a puddle on the second, a wall on the fourth, and a teleporter over that.
pub(crate) const VAULT: &str = r#"<map orientation="orthogonal" width="7" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2">
 <tile id="1"><properties><property name="cost" type="int" value="5"/></properties></tile>
</tileset>
<layer name="Floor" width="7" height="1"><data encoding="csv">0,2,0,0,0,0,0</data></layer>
<layer name="Walls" width="7" height="1"><data encoding="csv">0,0,0,1,0,0,0</data></layer>
<objectgroup name="Things">
 <object id="1" name="Gate" x="4" y="4"><point/></object>
 <object id="2" name="Gold" x="52" y="4"><point/></object>
 <object id="3" type="teleporter" x="20" y="4">
  <properties><property name="cost" type="int" value="2"/></properties><polyline points="0,0 16,0"/>
 </object>
</objectgroup></map>"#;

pub(crate) const FIRMWARE_TARGET: &str = "examples/workloads/target";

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

    /// Each frame of the last run of `budget`.
    pub(crate) fn frames(&self) -> Vec<Frame> {
        let mut csv = csv::Reader::from_path(self.path("target/thimble/frames.csv")).unwrap();
        csv.deserialize().map(Result::unwrap).collect()
    }

    /// Runs `budget --json` on `level.map` and `level.scen`. The build shares the test firmware's
    /// target folder, which has `core` already, and leaves its `frames.csv` there.
    pub(crate) fn measure_map(&self, options: &str) -> Output {
        let mut command =
            self.command(&format!("budget --map level.map --scen level.scen --json {options}"));
        Output::of(command.env("CARGO_TARGET_DIR", checkout(FIRMWARE_TARGET))).expect(0, "")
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

    /// The only row.
    pub(crate) fn row(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    pub(crate) fn rows(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
pub(crate) fn number(row: &Value, field: &str) -> u64 {
    row[field].as_u64().unwrap()
}

#[derive(Debug, serde::Deserialize)]
pub(crate) struct Frame {
    pub(crate) cycles: u64,
    pub(crate) stall_cycles: Option<u64>,
}

impl Frame {
    pub(crate) fn busy(&self) -> u64 {
        self.cycles - self.stall_cycles.unwrap_or(0)
    }
}
