use crate::common::{bitply, bitply_with_input};

#[test]
fn standard_streams_start_from_a_board_text() {
    let board = format!("k#######{}#######K1", "#".repeat(48));
    let run = bitply_with_input(&["pipe", "--stdio", "--board", &board], "a8a7\nquit\n");
    assert_eq!((run.status, run.out), (0, format!("{board}\x000\0")));
    let run = bitply(&["pipe", "--stdio", "--board", &board[1..]]);
    assert!(run.status == 2 && run.err.contains("65 characters"), "{}", run.err);
}

#[cfg(unix)]
mod on_a_socket {
    use std::{
        io::{BufRead, BufReader, Read, Write},
        os::unix::net::{UnixListener, UnixStream},
        process::Child,
    };

    use crate::common::{bitply, finish, spawn};

    /// As the real GUI does, it hosts the connection, and takes one read for one whole message.
    struct Gui(UnixStream, Child);

    impl Gui {
        fn start(codes: &str) -> Gui {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("gui");
            let mut backend =
                spawn(&["pipe", "--codes", codes, "--connect", path.to_str().unwrap()]);
            let notice = BufReader::new(backend.stderr.as_mut().unwrap()).lines().next();
            assert!(notice.unwrap().unwrap().starts_with("waiting for the GUI"));
            let mut gui = Gui(UnixListener::bind(path).unwrap().accept().unwrap().0, backend);
            assert_eq!(
                gui.receive(),
                format!("rnbqkbnrpppppppp{}PPPPPPPPRNBQKBNR0", "#".repeat(32))
            );
            gui
        }

        fn receive(&mut self) -> String {
            let mut buffer = [0; 1024];
            let length = self.0.read(&mut buffer).unwrap();
            String::from_utf8(buffer[..length].strip_suffix(b"\0").unwrap().into()).unwrap()
        }

        fn play(&mut self, requests: &str) -> String {
            let replies = requests.split(' ').map(|request| {
                self.0.write_all(format!("{request}\0").as_bytes()).unwrap();
                self.receive()
            });
            replies.collect::<Vec<_>>().join(" ")
        }

        fn assert_ended(mut self) {
            assert_eq!(self.0.read(&mut [0]).unwrap(), 0);
            assert_eq!(finish(self.1).status, 0);
        }
    }

    #[test]
    fn each_table_gives_each_code_through_to_mate_and_stalemate() {
        for (codes, wrong_side, mate, stalemate) in
            [("classic", 8, 9, 0), ("stock", 2, 8, 0), ("extended", 8, 9, 10)]
        {
            let mut gui = Gui::start(codes);
            assert_eq!(
                gui.play("e4e5 a1a2 e2e9 e2e e2e4q e2e5 a1a3 e2e2 e7e5"),
                format!("2 3 5 5 5 6 6 7 {wrong_side}")
            );
            assert_eq!(gui.play("e2e4 f7f5 d1h5 a7a6 g7g6"), "0 0 1 4 0");
            assert_eq!(gui.play("f1e2 h7h6 a2a3 a7a6 h5g6"), format!("0 0 0 0 {mate}"));
            gui.assert_ended();

            // Sam Loyd's stalemate in ten moves.
            let mut gui = Gui::start(codes);
            let replies = gui.play("e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6");
            assert_eq!(replies, format!("0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 {stalemate}"));
            gui.assert_ended();
        }
    }

    #[test]
    fn a_closed_window_ends_the_program_quietly() {
        let Gui(mut stream, backend) = Gui::start("classic");
        stream.write_all(b"e2e4\0").unwrap();
        drop(stream);
        assert_eq!(finish(backend).status, 0);
    }

    #[test]
    fn what_can_never_be_a_gui_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let path = file.path().to_str().unwrap();
        assert!(bitply(&["pipe", "--connect", path]).err.contains("it is not a socket"));
        assert_eq!(
            bitply(&["pipe", "--wait", "0", "--connect", &format!("{path}.none")]).status,
            2
        );
    }
}
