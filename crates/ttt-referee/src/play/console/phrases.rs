//! Looks for English phrases in what a game prints.

/// Whether the text has any of these phrases, as whole words.
pub fn mentions(text: &str, phrases: &str) -> bool {
    phrases.split(',').any(|phrase| {
        text.match_indices(phrase).any(|(start, _)| {
            !text[..start].ends_with(char::is_alphanumeric)
                && !text[start + phrase.len()..].starts_with(char::is_alphanumeric)
        })
    })
}

/// Whether this output ends by asking only for Enter, before it goes on with the same game.
pub fn is_a_pause(output: &str) -> bool {
    let last =
        output.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default().to_lowercase();
    mentions(
        &last,
        "press enter,hit enter,press return,press [enter],press <enter>,any key,enter to continue",
    ) && !mentions(&last, "or,and,then,again,exit,quit,close,restart,menu,new")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_is_no_move_and_no_new_game() {
        let lines = [
            "Press Enter to continue",
            "Type a square and press Enter:",
            "Press any key to play again",
        ];
        assert_eq!(lines.map(is_a_pause), [true, false, false]);
    }
}
