//! The dual of the assignment problem, by shortest augmenting paths (the Hungarian method: Kuhn, 1955).

/// Prices of the rows and of the columns of a square table, such that no entry is less than its two prices, and
/// whose sum is the least that one entry from each row and column can cost.
pub(super) fn prices(costs: &[Vec<i64>]) -> (Vec<i64>, Vec<i64>) {
    let size = costs.len();
    let (mut row_prices, mut column_prices) = (vec![0; size], vec![0; size]);
    let mut row_of: Vec<Option<usize>> = vec![None; size];
    for start in 0..size {
        // For each column: how much it lacks of being tight, and the reached column through which that is least.
        let (mut slack, mut through) = (vec![i64::MAX; size], vec![None; size]);
        let (mut is_reached, mut last) = (vec![false; size], None);
        while let Some(row) = last.map_or(Some(start), |column: usize| row_of[column]) {
            for column in (0..size).filter(|&column| !is_reached[column]) {
                let lacking = costs[row][column] - row_prices[row] - column_prices[column];
                if lacking < slack[column] {
                    (slack[column], through[column]) = (lacking, last);
                }
            }
            let unreached = (0..size).filter(|&column| !is_reached[column]);
            let nearest = unreached.min_by_key(|&column| slack[column]).expect("a column is still free");
            let raise = slack[nearest];
            row_prices[start] += raise;
            for column in 0..size {
                match row_of[column].filter(|_| is_reached[column]) {
                    Some(row) => {
                        (row_prices[row], column_prices[column]) =
                            (row_prices[row] + raise, column_prices[column] - raise)
                    }
                    None => slack[column] -= raise,
                }
            }
            (is_reached[nearest], last) = (true, Some(nearest));
        }
        while let Some(column) = last {
            last = through[column];
            row_of[column] = last.map_or(Some(start), |before| row_of[before]);
        }
    }
    (row_prices, column_prices)
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn the_prices_add_up_to_the_cheapest_assignment() {
        for seed in 0..100 {
            let rng = &mut fastrand::Rng::with_seed(seed);
            let size = rng.usize(1..=5);
            let costs = (0..size).map(|_| (0..size).map(|_| rng.i64(-20..20)).collect_vec()).collect_vec();
            let (rows, columns) = prices(&costs);
            assert!(iproduct!(0..size, 0..size).all(|(row, column)| costs[row][column] >= rows[row] + columns[column]));
            let total = |order: Vec<usize>| costs.iter().zip(order).map(|(row, column)| row[column]).sum::<i64>();
            assert_eq!((0..size).permutations(size).map(total).min(), Some(rows.iter().chain(&columns).sum()));
        }
    }
}
