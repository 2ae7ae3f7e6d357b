//! A guest gets the game and nothing else.

use std::io::ErrorKind;
use std::net::TcpListener;

use parlor_tests::{Exit, OpenSsh, Terminal, TestServer, parlor};

use super::host;

const NOT_OFFERED: &str = "is not offered over ssh";

#[track_caller]
fn assert_refused(exit: &Exit, what: &str) {
    assert!(exit.errors.contains(&format!("{what} {NOT_OFFERED}")), "{what}: {exit:?}");
}

#[test]
#[ignore = "needs ssh"]
fn every_command_and_option_beyond_the_game_is_refused_by_name() {
    let server = host("");
    let (lab, file) = (OpenSsh::new(&server.address), server.data_folder("made"));
    let file = file.display();
    let commands = "arena bot verify results host delete-class servers starter odds completions submit backup restore stop sh";
    let options =
        "--output --data --admin --admin-key --server --solo --against --draws --class --bind";
    let commands = commands.split(' ').map(|it| (it, format!("{it} {file}")));
    let options = options
        .split(' ')
        .flat_map(|it| [(it, format!("-- {it} {file}")), (it, format!("pig {it}={file}"))]);
    let others = [
        ("--export", format!("history 1 --export {file}")),
        ("--export", format!("history --export={file}")),
        ("touch", format!("touch {file}")),
        ("touch", format!("tables touch {file}")),
        ("$(touch", format!("$(touch {file})")),
    ];
    for (what, command) in commands.chain(options).chain(others) {
        let exit = lab.piped("Ann", &command).exits();
        assert_refused(&exit, what);
        let is_all = exit.errors.lines().count() == 1 && exit.output.is_empty();
        assert!(exit.status == Some(2) && is_all, "{exit:?}");
    }
    assert!(!server.data_folder("made").exists());
}

#[test]
#[ignore = "needs ssh"]
fn nothing_typed_inside_reaches_a_file_or_the_hosts_controls() {
    let server = host("--draws 6,6");
    let (laptop, file) =
        (OpenSsh::with_key(&server.address, "ed25519"), server.data_folder("made"));
    laptop.piped("Ann", "pig --computer --target 10").types("r;n").finish().shows("Ann wins");
    let export = format!("history 1 --export {}", file.display());
    let typed = format!("/history;/{export};{export};/host-page;/kick Teacher;/host;0");
    let exit = laptop.piped("Ann", "").types(&typed).finish();
    exit.shows(&format!(
        "To replay one: history 1.
         --export {NOT_OFFERED}
         --export {NOT_OFFERED}
         Only the host can open that page
         Only the host can do that
         /host is not a command"
    ));
    assert!(!file.exists() && !exit.output.contains("To save it"));
}

#[test]
#[ignore = "needs ssh"]
fn a_guest_has_nothing_of_the_hosts_profile_or_environment() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = parlor();
    command.args("host --name Teacher --bind 127.0.0.1:0 --data".split(' ')).arg(folder.path());
    let mut teacher =
        Terminal::start(command.env("PARLOR_PASSWORD", "sesame").env("PARLOR_PIN", "2468"));
    let lab = OpenSsh::new(&teacher.sees("Listening on "));
    teacher.types("/pin 2468").sees("Your PIN is set.");

    let exit = lab.piped("Teacher", "").types("sesame").finish();
    exit.shows("Room password>\nThat name is in use\nPIN for Teacher");
    let help = lab.piped("Ann", "help").finish().output
        + &lab.piped("Ann", "help history").finish().output;
    let exit = lab.piped("YourName", "").types("Ann;sesame;/help;0").finish();
    for secret in ["Teacher", "/kick", "--export", &folder.path().display().to_string()] {
        assert!(
            !exit.shows("Goodbye.").output.contains(secret) && !help.contains(secret),
            "{secret}"
        );
    }
}

#[test]
#[ignore = "needs ssh"]
fn no_file_is_copied() {
    let server = host("");
    let lab = OpenSsh::new(&server.address);
    let key = server.data_folder("host").join("server/host.key");
    let (key, copy) = (key.display(), server.data_folder("copy"));
    for (program, options, what) in
        [("sftp", "", "sftp"), ("scp", "", "sftp"), ("scp", "-O", "scp")]
    {
        let words = format!("{options} Ann@room:{key} {}", copy.display());
        let exit = Terminal::start(&mut lab.program(program, &words)).exits();
        assert_refused(&exit, what);
        assert!(exit.status != Some(0) && !copy.exists());
    }
}

#[test]
#[ignore = "needs ssh"]
fn nothing_is_forwarded_and_no_variable_is_taken() {
    let server = host("");
    let lab = OpenSsh::with_key(&server.address, "ed25519");
    let run = |options: &str| {
        let mut ssh = lab.program("ssh", &format!("-o LogLevel=INFO {options} Ann@room tables"));
        Terminal::start(ssh.env("DISPLAY", ":99")).exits()
    };
    let port = TcpListener::bind("127.0.0.1:0").unwrap();
    let target = port.local_addr().unwrap();

    let through = run(&format!("-W {target}"));
    assert_refused(&through, "Forwarding");
    assert_eq!(through.status, Some(255));
    port.set_nonblocking(true).unwrap();
    assert_eq!(port.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    let remote_socket = server.data_folder("remote");
    for (options, what) in [
        (format!("-R 127.0.0.1:0:{target}"), "Forwarding"),
        (format!("-R {}:{target}", remote_socket.display()), "Forwarding"),
        ("-Y".to_owned(), "X11 forwarding"),
        ("-o SetEnv=PARLOR_SERVER=elsewhere".to_owned(), "Setting the environment"),
    ] {
        assert_refused(run(&options).shows("Welcome"), what);
    }
    assert!(!remote_socket.exists());
    assert!(!run("-o SetEnv=LANG=C").errors.contains(NOT_OFFERED));
}

#[test]
#[ignore = "needs ssh"]
fn no_agent_is_forwarded() {
    let server = host("");
    let socket = server.data_folder("agent");
    let mut agent =
        Terminal::start(std::process::Command::new("ssh-agent").arg("-Dsa").arg(&socket));
    agent.sees("echo Agent pid");
    let ssh = OpenSsh::new(&server.address);
    let exit =
        Terminal::start(ssh.program("ssh", "-A Ann@room tables").env("SSH_AUTH_SOCK", socket))
            .exits();
    assert_refused(exit.shows("Welcome"), "Agent forwarding");
}

#[test]
#[ignore = "needs ssh"]
fn a_room_with_no_ssh_says_so_and_does_not_show_the_command() {
    for mut server in [host("--no-ssh"), TestServer::start("--no-ssh")] {
        let exit = OpenSsh::new(&server.address).piped("Ann", "").exits();
        assert!(exit.errors.contains("This Parlor room takes no ssh."), "{exit:?}");
        assert!(!server.process.kill().output.contains("ssh"));
    }
}
