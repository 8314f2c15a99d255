//! Finds the result that a line states in plain English.

use ttt_core::Mark;

use super::judge::{Ending, Judgement, win_of};
use crate::console_game::GameResult;

/// Words that change nothing in a statement of the result.
const FILLER: &str = "a an the this it its s is are was has have game match round over player \
    congratulations congrats sorry hooray yay ends ended in result again";

/// The result that the line announces, if it is sure to announce one. Only a whole sentence
/// counts, so that a scoreboard or a question is not taken for an announcement.
pub fn claim(line: &str, ending: &Ending, judgement: &Judgement) -> Option<GameResult> {
    let sentences = line.split_inclusive(['.', '!', '?']);
    // A number that stands alone makes this an item of a menu, such as `3. Draw`, or a score.
    if sentences.clone().any(|sentence| sentence.trim_matches([' ', '.']).parse::<u32>().is_ok()) {
        return None;
    }
    sentences.filter(|sentence| !sentence.ends_with('?')).find_map(|sentence| {
        let words = words_of(sentence);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let winner = match words[..] {
            ["draw" | "drawn" | "tie" | "tied"] | ["nobody", "wins" | "won"] => {
                return Some(GameResult::Draw);
            }
            [name, "wins" | "won" | "win" | "winner"]
            | [name, "you", "win" | "won" | "winner"]
            | ["winner", name] => player_called(name, ending, judgement)?,
            [name, "loses" | "lost" | "lose"] | [name, "you", "lose" | "lost"] => {
                player_called(name, ending, judgement)?.opponent()
            }
            _ => return None,
        };
        Some(win_of(winner, judgement.computer))
    })
}

/// The words of a text in lower case, without filler. `Player 1` is one word.
fn words_of(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace("player 1", "player1").replace("player 2", "player2");
    text.split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty() && !FILLER.split(' ').any(|filler| filler == *word))
        .map(str::to_owned)
        .collect()
}

fn player_called(name: &str, ending: &Ending, judgement: &Judgement) -> Option<Mark> {
    if let Ok(drawn) = name.parse::<Mark>() {
        return Some(if drawn == judgement.first_drawn_as? { Mark::X } else { Mark::O });
    }
    if let Some(computer) = judgement.computer {
        return match name {
            "you" | "human" => Some(computer.opponent()),
            "i" | "computer" | "ai" | "cpu" | "bot" => Some(computer),
            _ => None,
        };
    }
    // Any other name counts only if it was in the prompts of exactly one of the two players.
    let is_used = ending.addresses.each_ref().map(|it| words_of(it).iter().any(|it| it == name));
    match is_used {
        _ if name.len() < 2 => None,
        [true, false] => Some(Mark::X),
        [false, true] => Some(Mark::O),
        _ => None,
    }
}

#[cfg(test)]
pub mod tests {
    use ttt_core::{Game, MnkBoard, Rules};

    use super::{super::judge::State, *};

    /// The ending of a game between Ann and Bob.
    pub fn ending(result: GameResult, words: &[&str]) -> Ending {
        Ending {
            result: Some(result),
            is_assumed: false,
            words: words.iter().map(|&line| line.to_owned()).collect(),
            addresses: ["Player 1 (Ann), move:", "Player 2 (Bob), move:"].map(str::to_owned),
            asks_for_a_move: false,
            has_error_code: false,
        }
    }

    pub fn judgement(state: State) -> Judgement {
        let game = Game::new(MnkBoard::new(Rules::CLASSIC));
        Judgement { game, computer: None, first_drawn_as: Some(Mark::X), length: 1, state }
    }

    fn claim_of(line: &str, judgement: &Judgement) -> Option<GameResult> {
        claim(line, &ending(GameResult::Draw, &[]), judgement)
    }

    #[test]
    fn a_winner_may_be_named_in_many_ways() {
        for line in [
            "O wins!",
            "*** Player o has won the game ***",
            "Game over. The winner is: O",
            "X loses",
            "Congratulations! Player 2 wins!",
            "Congratulations O, you win!",
            "Player 2, you are the winner",
            "Bob won.",
        ] {
            let claim = claim_of(line, &judgement(State::InPlay));
            assert_eq!(claim, Some(GameResult::Won(Mark::O)), "{line}");
        }
    }

    #[test]
    fn scores_questions_and_other_sentences_claim_nothing() {
        let scores = ["X wins: 3", "Tie: 0", "Draw.....0", "3. Draw"];
        for line in scores.into_iter().chain(["Draw?", "You win!", "If X wins, O pays", "Move won"])
        {
            assert_eq!(claim_of(line, &judgement(State::InPlay)), None, "{line}");
        }
    }

    #[test]
    fn a_mark_is_taken_as_the_program_draws_it() {
        let judgement = Judgement {
            computer: Some(Mark::O),
            first_drawn_as: Some(Mark::O),
            ..judgement(State::InPlay)
        };
        assert_eq!(claim_of("O wins", &judgement), Some(GameResult::PersonWon));
        assert_eq!(claim_of("Sorry, you lose!", &judgement), Some(GameResult::ComputerWon));
    }
}
