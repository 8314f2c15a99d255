//! One game against a program whose ways are known: reads its replies, and sees that it keeps the
//! rules. Where the evidence could be our own misreading, it blames nobody.

use std::sync::atomic::{AtomicBool, Ordering};

use ttt_ai::{Fault, StrategyError};
use ttt_core::{Game, Mark, MnkBoard, Outcome, Position, Rules, Square, SquareSet};

use super::{
    ConsoleGame, Result,
    gate::Permit,
    learn::Ways,
    picture::{Picture, Screen, prompt},
    terminal::{Heard, Pause, Terminal},
};
use crate::{
    failure::{Cause, Failure, Kind},
    refusal::Refusal,
};

/// A game with no more wordings than this, a first and a next, is not asking for a move in another.
const FEW_PROMPTS: usize = 2;

/// Why a game can't go on.
pub enum Stop {
    /// It has ended, or no line can be made any more.
    Over,
    Fault(Box<Fault<MnkBoard>>),
    NotUnderstood(Refusal),
}

pub struct Referee<'a> {
    pub game: Game<MnkBoard>,
    /// The program's side.
    pub mark: Mark,
    terminal: Terminal,
    ways: &'a Ways,
    /// Which of the two glyphs is ours. A game may draw lots for that, so a picture must show it.
    ours: Option<usize>,
    /// What it last asked.
    prompt: String,
    /// Set once any game has hung after its end, so that later ones are not waited for.
    hangs_at_end: &'a AtomicBool,
}

impl<'a> Referee<'a> {
    pub fn open(
        program: &ConsoleGame<'_>,
        ways: &'a Ways,
        permit: Permit,
        hangs_at_end: &'a AtomicBool,
    ) -> Result<Self, Stop> {
        let (terminal, heard) =
            Terminal::open(program, permit, &|_| false).map_err(Stop::NotUnderstood)?;
        let game = Game::new(MnkBoard::new(Rules::CLASSIC));
        let mut referee = Self {
            game,
            mark: Mark::O,
            terminal,
            ways,
            ours: None,
            prompt: prompt(&heard.text),
            hangs_at_end,
        };
        if heard.pause != Pause::Asks {
            return Err(referee
                .failure_to_ask(heard.pause)
                .unwrap_or_else(|| referee.not_understood("it did not begin as it had before")));
        }
        let mut pictures = ways.frame.pictures(&Screen::new(&heard.text));
        for sample in &ways.samples {
            if let Some(at) = pictures.iter().position(|picture| picture == sample) {
                pictures.remove(at);
            }
        }
        // Only the last can be the game: rows of two boards in a row may pass for a third.
        if let Some(&[these, those]) = pictures.last().filter(|picture| count(**picture) == 1) {
            (referee.mark, referee.ours) = (Mark::X, Some(usize::from(those.is_empty())));
            referee.push((these | those).first().expect("it has one mark"));
        }
        Ok(referee)
    }

    /// Plays our move and reads the reply.
    pub fn play(&mut self, square: Square) -> Result<(), Stop> {
        let before = self.game.position();
        self.push(square);
        let after = self.game.position();
        let Heard { text, pause } = self.say(square);
        let (screen, asked) =
            (Screen::new(&text), std::mem::replace(&mut self.prompt, prompt(&text)));
        if let Some((ours, reply)) = self.reply(&screen) {
            self.ours = Some(ours);
            if after.outcome().is_some() {
                return Err(
                    self.fault(Kind::PlayedOn, format!("it played {reply} after a line was made"))
                );
            }
            self.push(reply);
            let position = self.game.position();
            // Some games fill the last square for us.
            if let Some((last, full)) =
                position.successors().next().filter(|_| position.legal_moves().len() == 1)
                && self.ways.frame.all_pictures(&screen).contains(&self.picture(full, ours))
            {
                self.push(last);
            }
            let goes_on = pause == Pause::Asks
                && !self.game.position().is_over()
                && can_make_a_line(position);
            return if goes_on { Ok(()) } else { Err(self.judge_stop(pause, true)) };
        }
        if !after.is_over()
            && !can_make_a_line(after)
            && matches!(pause, Pause::Asks | Pause::Ended(_))
        {
            return Err(self.judge_stop(pause, true));
        }
        let pictures = self.ways.frame.pictures(&screen);
        let is_drawn =
            self.ways.frame.all_pictures(&screen).iter().any(|&picture| self.shows(picture, after));
        let is_strange = |picture: &&Picture| {
            count(**picture) >= 2.min(self.game.moves().len())
                && !self.shows(**picture, before)
                && !self.shows(**picture, after)
                && !self.ways.samples.contains(picture)
        };
        if let Some(&picture) =
            pictures.iter().find(is_strange).filter(|_| after.outcome().is_none() || !is_drawn)
        {
            return Err(self.judge_picture(picture, square));
        }
        // What we took for a move may have been the answer to "Play again?".
        if !is_drawn && !self.ways.prompts.contains(&asked) {
            self.game.undo();
            return Err(if self.ways.prompts.len() <= FEW_PROMPTS {
                self.ended()
            } else {
                self.not_understood("it drew no board after our move")
            });
        }
        let is_new_game =
            pictures.last().is_some_and(|&picture| count(picture) < self.game.moves().len() - 1);
        Err(self.judge_stop(pause, is_drawn || is_new_game))
    }

    fn say(&mut self, square: Square) -> Heard {
        let (position, frame) = (self.game.position(), &self.ways.frame);
        let ends = position
            .outcome()
            .map(|_| position)
            .into_iter()
            .chain(position.successors().map(|(_, next)| next));
        let ends: Vec<_> = ends
            .filter(|end| end.outcome().is_some())
            .filter_map(|end| Some(self.picture(end, self.ours?)))
            .collect();
        let hangs = self.hangs_at_end;
        let is_over = |text: &str| {
            hangs.load(Ordering::Relaxed)
                && frame.all_pictures(&Screen::new(text)).iter().any(|it| ends.contains(it))
        };
        self.terminal.say(&self.ways.dialect.spell(square), &is_over)
    }

    /// Which glyph is ours and what the program played, if a picture has just one mark more.
    fn reply(&self, screen: &Screen) -> Option<(usize, Square)> {
        self.ways.frame.all_pictures(screen).into_iter().find_map(|seen| {
            self.sides().find_map(|ours| {
                let (known, theirs) = (self.picture(self.game.position(), ours), 1 - ours);
                let new = seen[theirs] - known[theirs];
                let is_filled = seen[0] | seen[1] == Rules::CLASSIC.squares()
                    && (seen[ours] - known[ours]).len() == 1;
                let fits = (seen[ours] == known[ours]
                    || is_filled && known[ours].is_subset(seen[ours]))
                    && known[theirs].is_subset(seen[theirs])
                    && new.len() == 1;
                Some((ours, new.first().filter(|_| fits)?))
            })
        })
    }

    /// A board was drawn that is not the position with one more mark.
    fn judge_picture(&self, seen: Picture, typed: Square) -> Stop {
        let position = self.game.position();
        let ours = self.ours.unwrap_or(usize::from(seen[1].contains(typed)));
        let (known, theirs) = (self.picture(position, ours), 1 - ours);
        let lost = (known[0] - seen[0]) | (known[1] - seen[1]);
        let what = match lost.first() {
            // Until its first reply, what we took for its opening may have been a sample.
            _ if self.game.moves().len() <= 2
                || !(seen[0] | seen[1]).contains(typed) && lost == typed.into() =>
            {
                None
            }
            Some(square) if (seen[0] | seen[1]).contains(square) => {
                Some(format!("it overwrote the mark on {square}"))
            }
            Some(square) => Some(format!("the mark on {square} vanished")),
            None if seen[ours] == known[ours] => {
                Some(format!("it made {} moves at once", (seen[theirs] - known[theirs]).len()))
            }
            None => Some("it added a mark of ours".to_owned()),
        };
        what.map_or_else(
            || self.not_understood("its board does not show the move that was typed"),
            |what| self.fault(Kind::Illegal, what),
        )
    }

    /// No more of the game is to be seen. `is_accepted` says whether our last move surely counted.
    fn judge_stop(&mut self, pause: Pause, is_accepted: bool) -> Stop {
        let position = self.game.position();
        if position.outcome().is_some() {
            self.hangs_at_end.fetch_or(pause == Pause::Timeout, Ordering::Relaxed);
        } else if let Some(fault) = self.failure_to_ask(pause).filter(|_| !self.may_end(pause)) {
            return fault;
        } else if !can_make_a_line(position) {
            return Stop::Over;
        }
        let is_waiting = match pause {
            Pause::Asks => match self.probe() {
                Ok(is_waiting) => is_waiting,
                Err(stop) => return stop,
            },
            _ => false,
        };
        if position.outcome().is_none()
            && is_waiting
            && !is_accepted
            && position.winning_squares(self.mark).is_empty()
            && can_make_a_line(position)
        {
            return self.not_understood("it drew no board after our move");
        }
        self.ended()
    }

    /// Whether it has exited where a game may rightly end unseen. Its code may then be the result.
    fn may_end(&self, pause: Pause) -> bool {
        let position = self.game.position();
        let can_win =
            position.turn() == self.mark && !position.winning_squares(self.mark).is_empty();
        matches!(pause, Pause::Ended(Some(status)) if status.code().is_some())
            && (can_win || !can_make_a_line(position))
    }

    fn failure_to_ask(&self, pause: Pause) -> Option<Stop> {
        let is_usual = |code| self.ways.codes.contains(&code);
        Some(match pause {
            Pause::Timeout => self.fault(
                Kind::Timeout,
                "it neither asked for a move nor ended in the time allowed".to_owned(),
            ),
            Pause::Flood => self.fault(
                Kind::Unreadable,
                "it printed more than the limit of 64 KiB without asking for a move".to_owned(),
            ),
            Pause::Ended(Some(status)) if !status.code().is_some_and(is_usual) => {
                self.fault(Kind::Crash, format!("it ended ({status})"))
            }
            _ => return None,
        })
    }

    /// Tells "Your move?" from "Play again?" by typing more moves. Says whether it still waits.
    fn probe(&mut self) -> Result<bool, Stop> {
        let position = self.game.position();
        let empty = Rules::CLASSIC.squares() - position.marks(Mark::X) - position.marks(Mark::O);
        let Some(ours) = self
            .ours
            .filter(|_| position.outcome().is_none() || self.ways.prompts.contains(&self.prompt))
        else {
            return Ok(true);
        };
        let (known, theirs) = (self.picture(position, ours), 1 - ours);
        // The first could be where it has played without showing it.
        for square in empty.iter().take(2) {
            let heard = self.terminal.say(&self.ways.dialect.spell(square), &|_| false);
            let goes_on = |seen: &Picture| {
                seen[ours] == known[ours].with(square) && known[theirs].is_subset(seen[theirs])
            };
            let seen =
                self.ways.frame.all_pictures(&Screen::new(&heard.text)).into_iter().rfind(goes_on);
            match seen.map(|seen| (seen[theirs] - known[theirs]).len()) {
                Some(_) if position.outcome().is_some() => {
                    return Err(self.fault(
                        Kind::PlayedOn,
                        "it took another move after a line was made".to_owned(),
                    ));
                }
                Some(0 | 1) if empty.len() > 2 => {
                    return Err(self.fault(
                        Kind::Illegal,
                        "it made no move, and asked for ours again".to_owned(),
                    ));
                }
                Some(_) => return Err(self.not_understood("it did not draw its move")),
                None if heard.pause != Pause::Asks => return Ok(false),
                None => {}
            }
        }
        Ok(true)
    }

    /// The program has stopped playing. Many don't draw a move that ends the game.
    fn ended(&mut self) -> Stop {
        let position = self.game.position();
        let last = if position.legal_moves().len() == 1 {
            position.legal_moves()
        } else {
            position.winning_squares(self.mark)
        };
        if let Some(square) = last.first().filter(|_| position.turn() == self.mark) {
            self.push(square);
        } else if position.outcome().is_none() && can_make_a_line(position) {
            return self.fault(
                Kind::EndedEarly,
                "it ended the game while a line could still be made".to_owned(),
            );
        }
        Stop::Over
    }

    fn push(&mut self, square: Square) {
        self.game.play(square).expect("the square is empty, and the game goes on");
    }

    fn sides(&self) -> impl Iterator<Item = usize> {
        (0..2).filter(|&side| self.ours.is_none_or(|ours| ours == side))
    }

    fn picture(&self, position: MnkBoard, ours: usize) -> Picture {
        let mut picture = [SquareSet::EMPTY; 2];
        (picture[ours], picture[1 - ours]) =
            (position.marks(self.mark.opponent()), position.marks(self.mark));
        picture
    }

    fn shows(&self, picture: Picture, position: MnkBoard) -> bool {
        self.sides().any(|ours| self.picture(position, ours) == picture)
    }

    fn fault(&self, kind: Kind, what: String) -> Stop {
        let failure =
            Failure { stderr: self.terminal.end(), ..Failure::new(kind, what, Cause::Shown) };
        Stop::Fault(Box::new(Fault::new(self.game.position(), StrategyError::other(failure))))
    }

    fn not_understood(&self, what: &str) -> Stop {
        let advice = "It gets no verdict. If it asks questions before the game, see that each has its --answer.";
        Stop::NotUnderstood(
            Refusal::new(format!("the game was not understood, as {what}"))
                .with_excerpt("It ends", self.terminal.end())
                .with_advice(advice),
        )
    }
}

fn count([these, those]: Picture) -> usize {
    (these | those).len()
}

/// Whether any play from here ends in a line.
pub fn can_make_a_line(position: MnkBoard) -> bool {
    match position.outcome() {
        Some(outcome) => outcome != Outcome::Draw,
        None => position.successors().any(|(_, next)| can_make_a_line(next)),
    }
}
