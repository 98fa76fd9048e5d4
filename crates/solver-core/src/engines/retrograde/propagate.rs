use std::cmp::Reverse;
use std::hint::black_box;

use super::edges::{Edges, NODES_AT_ONCE, Node};
use crate::limits::{Budget, Meter};
use crate::model::{Error, Score, Value};

/// Works back from the endings, the highest stakes first. What is never reached is a draw.
pub(super) fn propagate(
    moves: Edges,
    mut endings: Vec<(Node, Score)>,
    budget: &mut Budget,
    meter: &mut Meter<'_>,
) -> Result<Vec<Value>, Error> {
    let unmoves = moves.reversed(budget, meter)?;
    // While a position is open its score is 0, and its plies count the moves not known to lose.
    let mut values = budget.filled(Value::default(), moves.nodes())?;
    for (node, value) in values.iter_mut().enumerate() {
        value.plies = moves.of(node).len().try_into().map_err(|_| Error::Memory)?;
    }
    moves.free(budget);
    let mut queue = Vec::new();
    budget.reserve(&mut queue, values.len())?;
    let (mut done, mut warmed) = (0, 0);

    endings.sort_unstable_by_key(|(_, score)| Reverse(score.abs()));
    for stake in endings.chunk_by(|a, b| a.1.abs() == b.1.abs()) {
        for &(node, score) in stake {
            values[node as usize] = Value::at_end(score);
            queue.push(node);
        }
        while let Some(&node) = queue.get(done) {
            if done == warmed {
                warmed = queue.len().min(done + NODES_AT_ONCE);
                warm(&queue[done..warmed], &unmoves, &values);
            }
            done += 1;
            let closed = values[node as usize];
            for unmove in unmoves.of(node as usize) {
                meter.step()?;
                let parent = &mut values[unmove.node()];
                if parent.score != 0 {
                    continue;
                }
                let value = closed.before_move(if unmove.again() { 1 } else { -1 });
                parent.plies -= 1;
                if value.score > 0 || parent.plies == 0 {
                    *parent = value;
                    queue.push(unmove.node() as Node);
                }
            }
        }
    }
    for open in values.iter_mut().filter(|value| value.score == 0) {
        open.plies = 0;
    }
    Ok(values)
}

/// Reads what `nodes` will need, one level of indirection at a time.
fn warm(nodes: &[Node], unmoves: &Edges, values: &[Value]) {
    let nodes = || nodes.iter().map(|&node| node as usize);
    for node in nodes() {
        black_box((unmoves.starts[node], values[node]));
    }
    for node in nodes() {
        black_box(unmoves.of(node).first().copied());
    }
    for unmove in nodes().flat_map(|node| unmoves.of(node)) {
        black_box(values[unmove.node()]);
    }
}
