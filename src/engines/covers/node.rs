//! What is decided at one point of the search, and what follows from that by counting.

use super::program::{Choice, Column, Program};

/// There is no solution below the node.
pub(super) struct Refuted;

#[derive(Clone, Default)]
pub(super) struct Node {
    pub choices: Vec<Choice>,
    /// For each row, how many more members may be decided against it, and how many must still be decided for it.
    spare: Vec<i32>,
    lacking: Vec<i32>,
    /// The branches that led here. A column is banned on this path only once placing it has been refuted.
    pub path: Vec<(Column, Choice)>,
}

impl Node {
    pub fn root(program: &Program) -> Result<Node, Refuted> {
        let mut node = Node { choices: vec![Choice::Open; program.columns()], ..Node::default() };
        let mut forced = Vec::new();
        for (number, row) in program.rows.iter().enumerate() {
            let (size, limit) = (row.members.len() as i32, row.limit as i32);
            let lacking = if row.sign > 0 { limit } else { size - limit };
            node.lacking.push(lacking);
            node.spare.push(size - lacking);
            node.inspect(program, number, &mut forced)?;
        }
        node.decide(program, &mut forced)?;
        Ok(node)
    }

    /// Whether the row holds however the open columns are decided.
    pub fn is_met(&self, row: usize) -> bool {
        self.lacking[row] <= 0
    }

    pub fn is_open(&self, column: Column) -> bool {
        self.choices[column] == Choice::Open
    }

    /// Whether the column is placed, if it is decided.
    pub fn decision(&self, column: Column) -> Option<bool> {
        (!self.is_open(column)).then(|| self.choices[column] == Choice::Placed)
    }

    /// Makes the pending decisions, and those that they force.
    pub fn decide(&mut self, program: &Program, pending: &mut Vec<(Column, Choice)>) -> Result<(), Refuted> {
        while let Some((column, choice)) = pending.pop() {
            match std::mem::replace(&mut self.choices[column], choice) {
                Choice::Open => {}
                before if before == choice => continue,
                _ => return Err(Refuted),
            }
            if choice == Choice::Placed {
                pending.extend(program.clashes[column].iter().map(|&other| (other, Choice::Banned)));
            }
            for &row in &program.rows_of[column] {
                if (choice == Choice::Placed) == (program.rows[row].sign > 0) {
                    self.lacking[row] -= 1;
                } else {
                    self.spare[row] -= 1;
                    self.inspect(program, row, pending)?;
                }
            }
        }
        Ok(())
    }

    fn inspect(&self, program: &Program, row: usize, pending: &mut Vec<(Column, Choice)>) -> Result<(), Refuted> {
        if self.spare[row] == 0 {
            let row = &program.rows[row];
            let choice = if row.sign > 0 { Choice::Placed } else { Choice::Banned };
            let open = row.members.iter().filter(|&&member| self.is_open(member));
            pending.extend(open.map(|&member| (member, choice)));
        }
        if self.spare[row] < 0 { Err(Refuted) } else { Ok(()) }
    }

    /// Adds the bans that follow from one symmetry of the solutions, which is given as the image of each column.
    ///
    /// A ban on the path says that no solution has that column together with those placed before it. Then none has
    /// their images either (symmetry breaking during search: Gent and Smith, 2000). Where the symmetry fixes the
    /// placed columns, this is orbital branching.
    pub fn ban_images(&self, image: &[Column], pending: &mut Vec<(Column, Choice)>) {
        // The one image of a placed column that is still open, if there is one.
        let mut missing = None;
        for &(column, branch) in &self.path {
            let column = image[column];
            match (branch, self.choices[column], missing) {
                (Choice::Placed, Choice::Placed, _) => {}
                (Choice::Placed, Choice::Open, None) => missing = Some(column),
                (Choice::Placed, ..) => return,
                (_, Choice::Open | Choice::Placed, None) => pending.push((column, Choice::Banned)),
                (_, Choice::Placed, Some(missing)) => return pending.push((missing, Choice::Banned)),
                _ => {}
            }
        }
    }
}
