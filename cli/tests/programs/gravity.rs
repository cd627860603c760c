//! A right solution to Gravity: one flood for each number of flips.

fn solve(grid: &[&[u8]]) -> i32 {
    let tile = |row: usize, col: usize| grid.get(row).and_then(|line| line.get(col)).copied();
    let mut seen = vec![vec![[false; 2]; grid[0].len()]; grid.len()];
    let start = |row: usize| Some((row, grid[row].iter().position(|&tile| tile == b'C')?));
    let (mut layer, mut flips): (Vec<_>, usize) = ((0..grid.len()).filter_map(start).collect(), 0);
    while !layer.is_empty() {
        let mut flipped = Vec::new();
        while let Some((row, col)) = layer.pop() {
            match tile(row, col) {
                Some(b'D') => return flips as i32,
                None | Some(b'#') => continue,
                _ if std::mem::replace(&mut seen[row][col][flips % 2], true) => continue,
                _ => {}
            }
            let below = if flips % 2 == 0 { row + 1 } else { row.wrapping_sub(1) };
            if tile(below, col) == Some(b'#') {
                layer.extend([(row, col + 1), (row, col.wrapping_sub(1))]);
                flipped.push((row, col));
            } else {
                layer.push((below, col));
            }
        }
        layer = flipped;
        flips = flips + 1;
    }
    -1
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let grid: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    let answer = solve(&grid);
    println!("{answer}");
}
