//! The arcade, with its three games.

fn main() -> std::process::ExitCode {
    arcade::run((
        pong::PongPlugin,
        arkanoid::ArkanoidPlugin,
        tetris::TetrisPlugin,
    ))
}
