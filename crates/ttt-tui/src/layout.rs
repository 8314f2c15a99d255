//! Where everything goes in a window: the largest board that leaves room for the panel.

use ratatui::layout::{Rect, Size};
use ttt_core::{Square, variant::Variant};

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
/// The greatest height of a cell. A larger board would only be harder to read.
const TALLEST_CELL: u16 = 24;

pub struct Layout {
    pub is_flipped: bool,
    pub cell_size: Size,
    /// The thickness of the lines between the cells: 1, or 0 where there is no room for them.
    pub gridline: u16,
    /// How many cells lie between one line and the next: 3 in Ultimate, and otherwise 1.
    pub block: u16,
    /// The cells and the lines between them. The labels stand above it and to its left, and
    /// there is room all round it for an outline as thick as those lines.
    pub board: Rect,
    pub panel: Rect,
}

impl Layout {
    /// Finds the layout with the largest cells that fit, or `None` if the window is too small.
    pub fn new(window: Rect, variant: Variant, is_flipped: bool) -> Option<Self> {
        // A character is twice as tall as it is wide, and a mark needs a margin.
        let (block, sizes): (_, Vec<_>) = match variant {
            Variant::Mnk(_) => {
                let roomy = (3..=TALLEST_CELL).rev();
                let roomy = roomy.flat_map(|rows| [(2 * rows + 2, rows, 1), (2 * rows, rows, 1)]);
                (1, roomy.chain([(6, 2, 1), (3, 1, 1), (3, 1, 0)]).collect())
            }
            Variant::Ultimate(_) => {
                let roomy = (2..=TALLEST_CELL / 3).rev().map(|rows| (2 * rows, rows, 1));
                (3, roomy.chain([(3, 1, 1)]).collect())
            }
        };
        sizes.into_iter().find_map(|(width, height, gridline)| {
            let (cell_size, board, panel) = (Size::new(width, height), Rect::ZERO, Rect::ZERO);
            let unplaced = Self { is_flipped, cell_size, gridline, block, board, panel };
            let corner = unplaced.cell(variant.grid().squares().iter().next_back()?);
            let extent = Size::new(corner.right(), corner.bottom());
            let (board, panel) =
                beside(window, extent, gridline).or_else(|| stacked(window, extent, gridline))?;
            Some(Self { board, panel, ..unplaced })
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

    pub fn cell(&self, square: Square) -> Rect {
        let (column, row) = (u16::from(square.column()), u16::from(square.row()));
        let (across, down) = if self.is_flipped { (row, column) } else { (column, row) };
        let Size { width, height } = self.cell_size;
        let x = self.board.x + across * width + across / self.block * self.gridline;
        let y = self.board.y + down * height + down / self.block * self.gridline;
        Rect::new(x, y, width, height)
    }
}

/// Places a board of this size, and the panel to its right.
fn beside(window: Rect, Size { width, height }: Size, gridline: u16) -> Option<(Rect, Rect)> {
    let footer = window.rows().next_back()?;
    let room = window.width.checked_sub(LABEL_WIDTH + width + GAP)?;
    let spare_height = footer.y.checked_sub(height + 1 + 2 * gridline)?;
    let (panel_width, panel_height) =
        (room.min(WIDEST_PANEL), height.max(USUAL_PANEL_HEIGHT).min(footer.y));
    let left = (room - panel_width) / 2 + LABEL_WIDTH;
    let board = Rect::new(left, spare_height / 2 + 1 + gridline, width, height);
    let top = (footer.y - panel_height).div_ceil(2);
    let panel = Rect::new(board.right() + GAP, top, panel_width, panel_height);
    (panel_width >= NARROWEST_PANEL && footer.y >= SHORTEST_PANEL).then_some((board, panel))
}

/// Places a board of this size, and the panel below it.
fn stacked(window: Rect, Size { width, height }: Size, gridline: u16) -> Option<(Rect, Rect)> {
    let footer = window.rows().next_back()?;
    let spare_width = window.width.checked_sub(LABEL_WIDTH + width + gridline)?;
    let panel_height = footer.y.checked_sub(height + 2 + gridline)?;
    let board = Rect::new(spare_width / 2 + LABEL_WIDTH, 1 + gridline, width, height);
    let panel = Rect::new(1, board.bottom() + 1, window.width - 2, panel_height);
    (panel_height >= SHORTEST_PANEL && window.width >= NARROWEST_PANEL).then_some((board, panel))
}
