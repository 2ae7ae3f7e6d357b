use std::io;

/// What plain mode reads from and prints on: a terminal, or pipes.
pub trait Console {
    /// Gives the next line without its ending, or nothing at the end of input. It is safe to cancel.
    async fn read_line(&mut self) -> Option<String>;

    /// Prints text at once, whether or not it ends a line.
    fn print(&mut self, text: &str) -> io::Result<()>;

    /// Wipes the screen and what has scrolled off it, if there is a screen.
    fn clear(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Where lists go, if they are kept apart from the conversation for a program to read.
    fn data_output(&mut self) -> Option<&mut dyn io::Write> {
        None
    }

    /// Whether what is typed shows among what is printed, as things stand.
    fn shows_input(&self) -> bool;

    /// Stops showing what is typed, or shows it again.
    fn hide_input(&mut self, hidden: bool);
}

/// No answer comes near this. The rest of a longer line is dropped, so that memory is bounded.
pub const LONGEST_LINE: u64 = 16 * 1024;
