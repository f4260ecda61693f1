//! A 0-1 program: choose the fewest counted columns such that each row has the right number of its own.

pub(super) type Column = usize;

/// `sign * (chosen members) >= sign * limit`
pub(super) struct Row {
    pub members: Vec<Column>,
    pub limit: usize,
    /// 1 for "at least", -1 for "at most".
    pub sign: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Open,
    Placed,
    Banned,
}

#[derive(Default)]
pub(super) struct Program {
    pub is_counted: Vec<bool>,
    pub rows: Vec<Row>,
    /// For each column, the rows that it is a member of.
    pub rows_of: Vec<Vec<usize>>,
    /// For each column, those that cannot be chosen with it. There are too many such pairs to make rows of them.
    pub clashes: Vec<Vec<Column>>,
}

impl Program {
    pub fn new(is_counted: Vec<bool>) -> Program {
        let empty = vec![Vec::new(); is_counted.len()];
        Program { is_counted, rows: Vec::new(), rows_of: empty.clone(), clashes: empty }
    }

    pub fn columns(&self) -> usize {
        self.is_counted.len()
    }

    pub fn entries(&self) -> usize {
        self.rows.iter().map(|row| row.members.len()).sum()
    }

    /// Requires from `least` to `most` of the members, which must all differ.
    pub fn require(&mut self, members: &[Column], least: usize, most: usize) {
        if least > 0 {
            // One more than there are is as impossible as any larger number, and cannot overflow a sum.
            self.push(Row { members: members.to_vec(), limit: least.min(members.len() + 1), sign: 1 });
        }
        if most < members.len() {
            self.push(Row { members: members.to_vec(), limit: most, sign: -1 });
        }
    }

    fn push(&mut self, row: Row) {
        for &member in &row.members {
            self.rows_of[member].push(self.rows.len());
        }
        self.rows.push(row);
    }
}
