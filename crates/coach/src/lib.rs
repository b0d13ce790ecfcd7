//! Who is ahead in a match, and its highlights. It knows games only through the catalogue.
