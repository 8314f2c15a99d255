//! Where everything goes in a window: the largest board that leaves room for the panel.

use ratatui::layout::{Position, Rect, Size};
use ttt_core::{Rules, Square, variant::Variant};

/// The width of the row labels and the space after them.
pub const LABEL_WIDTH: u16 = 3;
/// The width of the gap between the board and a panel beside it.
const GAP: u16 = 2;
const NARROWEST_PANEL: u16 = 27;
const WIDEST_PANEL: u16 = 44;
/// The least height of a panel, beside the board or below it.
const SHORTEST_PANEL: u16 = 9;
/// The height of a panel beside a board that is shorter than this. In a taller panel, the text
/// would start far above the board.
const USUAL_PANEL_HEIGHT: u16 = 22;

#[derive(Clone, Copy)]
pub struct Layout {
    pub cells: Cells,
    /// The cells and the lines between them. The labels stand above it and to its left, and
    /// there is room all round it for an outline as thick as those lines.
    pub board: Rect,
    pub panel: Rect,
}

/// The shape of a board as it is drawn.
#[derive(Clone, Copy)]
pub struct Cells {
    pub rules: Rules,
    pub is_flipped: bool,
    pub size: Size,
    /// The thickness of the lines between the cells: 1, or 0 where there is no room for them.
    pub gridline: u16,
    /// How many cells lie between one line and the next: 3 in Ultimate, and otherwise 1.
    pub block: u16,
}

impl Cells {
    /// The number of columns and rows, as drawn.
    pub fn count(self) -> Size {
        let width = self.rules.width().into();
        let height = self.rules.height().into();
        if self.is_flipped { Size::new(height, width) } else { Size::new(width, height) }
    }

    /// The distance from one line to the next.
    pub fn pitch(self) -> Size {
        Size::new(
            self.block * self.size.width + self.gridline,
            self.block * self.size.height + self.gridline,
        )
    }

    fn extent(self) -> Size {
        let count = self.count();
        let pitch = self.pitch();
        Size::new(
            count.width / self.block * pitch.width - self.gridline,
            count.height / self.block * pitch.height - self.gridline,
        )
    }
}

impl Layout {
    /// Finds the layout with the largest cells that fit, or `None` if the window is too small.
    pub fn new(window: Rect, variant: Variant, is_flipped: bool) -> Option<Self> {
        /// The greatest height of a cell. A larger board would only be harder to read.
        const TALLEST: u16 = 24;
        // A character is twice as tall as it is wide, and a mark needs a margin.
        let roomy =
            (2..=TALLEST).rev().flat_map(|rows| [(2 * rows + 2, rows, 1), (2 * rows, rows, 1)]);
        let (block, sizes): (_, Vec<_>) = match variant {
            Variant::Mnk(_) => {
                (1, roomy.filter(|&(width, ..)| width > 4).chain([(3, 1, 1), (3, 1, 0)]).collect())
            }
            Variant::Ultimate(_) => (
                3,
                (2..=TALLEST / 3)
                    .rev()
                    .map(|rows| (2 * rows, rows, 1))
                    .chain([(3, 1, 1)])
                    .collect(),
            ),
        };
        sizes.into_iter().find_map(|(width, height, gridline)| {
            let cells = Cells {
                rules: variant.grid(),
                is_flipped,
                size: Size::new(width, height),
                gridline,
                block,
            };
            Self::beside(window, cells).or_else(|| Self::stacked(window, cells))
        })
    }

    /// The size of the lowest window that will do. Every game fits in 80 by 24.
    pub fn least_window(variant: Variant, is_flipped: bool) -> Size {
        let fits = |width, height| {
            Self::new(Rect::new(0, 0, width, height), variant, is_flipped).is_some()
        };
        let height = (1..=24).find(|&height| fits(80, height)).unwrap_or(24);
        Size::new((1..=80).find(|&width| fits(width, height)).unwrap_or(80), height)
    }

    fn beside(window: Rect, cells: Cells) -> Option<Self> {
        let extent = cells.extent();
        let footer = window.rows().next_back()?;
        let panel_width =
            window.width.checked_sub(LABEL_WIDTH + extent.width + GAP)?.min(WIDEST_PANEL);
        let spare_height = footer.y.checked_sub(extent.height + 1 + 2 * cells.gridline)?;
        if panel_width < NARROWEST_PANEL || footer.y < SHORTEST_PANEL {
            return None;
        }
        let left = (window.width - (LABEL_WIDTH + extent.width + GAP + panel_width)) / 2;
        let board = Rect::new(
            left + LABEL_WIDTH,
            spare_height / 2 + 1 + cells.gridline,
            extent.width,
            extent.height,
        );
        let panel_height = extent.height.max(USUAL_PANEL_HEIGHT).min(footer.y);
        let top = (footer.y - panel_height).div_ceil(2);
        let panel = Rect::new(board.right() + GAP, top, panel_width, panel_height);
        Some(Self { cells, board, panel })
    }

    fn stacked(window: Rect, cells: Cells) -> Option<Self> {
        let extent = cells.extent();
        let footer = window.rows().next_back()?;
        let spare_width = window.width.checked_sub(LABEL_WIDTH + extent.width + cells.gridline)?;
        let panel_height = footer.y.checked_sub(extent.height + 2 + cells.gridline)?;
        if panel_height < SHORTEST_PANEL || window.width < NARROWEST_PANEL {
            return None;
        }
        let board = Rect::new(
            spare_width / 2 + LABEL_WIDTH,
            1 + cells.gridline,
            extent.width,
            extent.height,
        );
        let panel = Rect::new(1, board.bottom() + 1, window.width - 2, panel_height);
        Some(Self { cells, board, panel })
    }

    pub fn cell(&self, square: Square) -> Rect {
        let mut place = [square.column(), square.row()].map(u16::from);
        if self.cells.is_flipped {
            place.reverse();
        }
        let [across, down] = place;
        let Cells { size, gridline, block, .. } = self.cells;
        let corner = Position::new(
            self.board.x + across * size.width + across / block * gridline,
            self.board.y + down * size.height + down / block * gridline,
        );
        Rect::from((corner, self.cells.size))
    }
}
