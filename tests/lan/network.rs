use std::cell::Cell;
use std::path::Path;
use std::process::Command;

use parlor_tests::Terminal;

use crate::computer::Computer;

/// A switch, in a namespace of its own, which leads nowhere else.
pub(crate) struct Network {
    switch: Namespace,
    ports: Cell<u32>,
}

/// The switch's end of a computer's cable.
pub(crate) struct Port(String);

/// A network namespace. It has no name and lasts as long as one process in it, which ends with
/// the test, so not even a killed test leaves one behind.
pub(crate) struct Namespace {
    process: Terminal,
}

impl Network {
    pub(crate) fn new() -> Self {
        let switch = Namespace::new();
        switch.run("ip link add switch type bridge && ip link set switch up");
        Self { switch, ports: Cell::new(0) }
    }

    /// A new computer on this network.
    pub(crate) fn computer(&self, address: &str) -> Computer {
        let computer = Computer::new();
        self.plug(&computer, "eth0", address);
        computer
    }

    /// Gives a computer an interface on this network. It speaks only its address's version of IP.
    pub(crate) fn plug(&self, computer: &Computer, interface: &str, address: &str) -> Port {
        let port = format!("port{}", self.ports.replace(self.ports.get() + 1));
        let (inside, no_ipv6) = (computer.namespace.process.id(), u8::from(!address.contains(':')));
        self.switch.run(&format!(
            "ip link add {port} type veth peer name {interface} netns {inside}
             ip link set {port} master switch up"
        ));
        computer.namespace.run(&format!(
            "echo {no_ipv6} > /proc/sys/net/ipv6/conf/{interface}/disable_ipv6
             echo 0 > /proc/sys/net/ipv6/conf/{interface}/accept_dad
             ip address add {address} dev {interface}
             ip link set {interface} up"
        ));
        // The kernel takes a moment to notice a cable.
        self.switch.run(&format!(
            "timeout 60 sh -c 'until bridge link show dev {port} | grep -q forwarding; do sleep 0.05; done'"
        ));
        Port(port)
    }

    /// Loses all that passes, with no sign to the computer.
    pub(crate) fn cut(&self, Port(port): &Port) {
        self.switch.run(&format!("ip link set {port} nomaster"));
    }

    pub(crate) fn heal(&self, Port(port): &Port) {
        self.switch.run(&format!("ip link set {port} master switch"));
    }

    /// Writes every packet that passes to `file`, for as long as the result is kept.
    pub(crate) fn capture(&self, Port(port): &Port, file: &Path) -> Terminal {
        let script = format!("exec tcpdump -Z root --immediate-mode -U -i {port} -w \"$0\" 2>&1");
        let mut tcpdump =
            Terminal::start(self.switch.command("sh").args(["-c", &script]).arg(file));
        tcpdump.sees("tcpdump: listening on");
        tcpdump
    }
}

impl Namespace {
    pub(crate) fn new() -> Self {
        let script = "ip link set lo up && echo ready && exec cat";
        let mut process =
            Terminal::start(Command::new("unshare").args(["--net", "sh", "-c", script]));
        // Until then, the process may still be on the real network.
        process.sees("ready");
        Self { process }
    }

    pub(crate) fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--net", "--target", &self.process.id().to_string()]).arg(program);
        command
    }

    pub(crate) fn run(&self, script: &str) {
        let ran = self.command("sh").args(["-ec", script]).output().expect("nsenter is installed");
        assert!(ran.status.success(), "{script}: {}", String::from_utf8_lossy(&ran.stderr));
    }
}
