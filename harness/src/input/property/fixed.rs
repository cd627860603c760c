//! Cells of a grid that always hold the same tile. They are in the grid's shape, so that its styles can keep to them.

use super::definition::{Definition, MemberKind, Values};
use super::end::Side;
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::VarId;
use crate::input::grid::Cell;
use crate::input::region::Region;

/// It comes last among the regions, since any other overrides it.
pub const BORDER: Definition = Definition {
    name: "border",
    member_kind: MemberKind::Grid,
    values: Values::Assigned,
    declare: |compiler, usage| {
        compiler.grid_mut(usage.members[0])?.shape.fixed.push((Region::Border, usage.values[0]));
        Ok(())
    },
};

pub const DIAGONAL: Definition = Definition {
    name: "diagonal",
    member_kind: MemberKind::Grid,
    values: Values::Assigned,
    declare: |compiler, usage| {
        compiler.grid_mut(usage.members[0])?.shape.fixed.insert(0, (Region::Diagonal, usage.values[0]));
        Ok(())
    },
};

/// The tile of which mazes are built. It rules nothing out.
pub const WALL: Definition = Definition {
    name: "wall",
    member_kind: MemberKind::Grid,
    values: Values::Assigned,
    declare: |compiler, usage| {
        compiler.grid_mut(usage.members[0])?.shape.wall = Some(usage.values[0]);
        Ok(())
    },
};

/// For `S[1][W] = "."`. The sides are those of its row and of its column.
pub(crate) fn declare_corner(
    compiler: &mut Compiler,
    grid: VarId,
    sides: [Side; 2],
    tile: Cell,
) -> Compiled<()> {
    let corner = match sides {
        [Side::First, Side::First] => Region::TopLeft,
        [Side::First, Side::Last] => Region::TopRight,
        [Side::Last, Side::First] => Region::BottomLeft,
        [Side::Last, Side::Last] => Region::BottomRight,
    };
    let fixed = &mut compiler.grid_mut(grid)?.shape.fixed;
    // A corner overrides the border, and an earlier corner a later one.
    let place = fixed.iter().position(|&(region, _)| region == Region::Border).unwrap_or(fixed.len());
    fixed.insert(place, (corner, tile));
    Ok(())
}
