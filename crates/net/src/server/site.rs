//! The browser's version, as static files.

use std::path::{Path, PathBuf};

use axum::Router;
use axum::routing::get;
use sim::Error;
use tower_http::services::ServeFile;

const PAGE: &str = "index.html";
const NO_SITE: &str = "This server has rooms, but not the browser's version of the arcade.\n\
    To join a room, open the arcade, choose Online, and give it this page's address.\n";

/// Where the archive and the `.deb` have it, if it is there.
pub(crate) fn usual_site() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let beside = ["site", "../share/arcade/site"].map(|it| program.with_file_name(it));
    beside
        .into_iter()
        .find(|folder| folder.join(PAGE).is_file())
}

/// A route for each plain file that the folder holds now. No request is ever made into a path, so
/// none can reach past it, and a link in it is not followed.
pub(super) fn routes(folder: Option<&Path>) -> Result<Router, Error> {
    let Some(folder) = folder else {
        return Ok(Router::new().route("/", get(NO_SITE)));
    };
    let entries = folder
        .read_dir()
        .map_err(|cause| Error::file(folder, cause))?;
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_.".contains(it);
    let names: Vec<_> = (entries.flatten())
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| name.chars().all(is_plain) && !name.starts_with('.') && name != "rooms")
        .collect();
    if !names.iter().any(|name| name == PAGE) {
        return Err(Error::file(
            folder,
            format!("it has no {PAGE}, so it is not the site"),
        ));
    }
    let file = |name: &str| match ServeFile::new(folder.join(name)) {
        file if names.contains(&format!("{name}.br")) => file.precompressed_br(),
        file => file,
    };
    let page = Router::new().route_service("/", file(PAGE));
    Ok(names.iter().fold(page, |all, name| {
        all.route_service(&format!("/{name}"), file(name))
    }))
}
