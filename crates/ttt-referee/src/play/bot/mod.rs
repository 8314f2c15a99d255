//! Programs that answer one question at a time: bots, and Python functions behind an adapter.

mod diagnosis;
mod gomocup;
mod paced;
mod protocol;
mod score;

use ttt_ai::{Budget, Player, Strategy, StrategyError};
use ttt_core::{
    Game, MnkBoard, SquareSet,
    variant::{Playable, VariantPosition},
};
use ttt_sandbox::Reply;

use crate::findings::{CheckError, ProtocolKind};

pub use self::{
    paced::Paced,
    protocol::{Bot, LongWait, Protocol, question},
};

impl Player<VariantPosition> for Bot {
    fn think(
        &mut self,
        game: &Game<VariantPosition>,
        _: &mut Budget<'_>,
    ) -> Result<SquareSet, StrategyError> {
        let reply = match self.protocol.kind {
            ProtocolKind::Ttt => self.ask(game.position()),
            ProtocolKind::Codingame => self.ask_codingame(game),
            ProtocolKind::Gomocup => self.ask_engine(game),
        };
        self.answer(game.position(), reply)
    }
}

impl Strategy<MnkBoard> for Bot {
    fn choices(&mut self, position: MnkBoard) -> Result<SquareSet, StrategyError> {
        let reply = self.ask(position.into());
        self.answer(position.into(), reply)
    }
}

impl Bot {
    fn answer(
        &mut self,
        position: VariantPosition,
        reply: Result<Reply, CheckError>,
    ) -> Result<SquareSet, StrategyError> {
        let reply = reply.map_err(StrategyError::other)?;
        if let Reply::Line(text) = &reply
            && let Ok(square) = self.protocol.read(text, position.grid())
            && position.legal_moves().contains(square)
        {
            self.has_played = true;
            return Ok(square.into());
        }
        let diagnosis = diagnosis::diagnose(self, position, &reply);
        self.state = protocol::RunState::Faulted;
        let fault = diagnosis.map_err(StrategyError::other)?;
        Err(StrategyError::other(fault))
    }
}
