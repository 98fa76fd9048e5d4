//! The order in which subspaces are solved.

use super::Subspace;

/// Whether play can lead from one of `starts` to each subspace, in any number of moves.
pub(crate) fn in_reach(subspaces: &[Subspace], starts: &[usize]) -> Vec<bool> {
    let mut is_reached = vec![false; subspaces.len()];
    let mut unseen = starts.to_vec();
    while let Some(subspace) = unseen.pop() {
        if !std::mem::replace(&mut is_reached[subspace], true) {
            unseen.extend(&subspaces[subspace].leads_to);
        }
    }
    is_reached
}

/// The subspaces that lead to each other, as groups that hold one of `members`. Each group comes
/// after those that it leads to, and otherwise in the order of the list.
pub(crate) fn ordered(subspaces: &[Subspace], members: &[usize]) -> Vec<Vec<usize>> {
    if members.is_empty() {
        return Vec::new();
    }
    let all = 0..subspaces.len();
    let reach: Vec<_> = all.clone().map(|from| in_reach(subspaces, &[from])).collect();
    let mut waiting: Vec<Vec<usize>> = members
        .iter()
        .map(|&one| all.clone().filter(|&other| reach[one][other] && reach[other][one]).collect())
        .collect();
    waiting.sort();
    waiting.dedup();
    let mut groups = Vec::new();
    while let Some(ready) = waiting
        .iter()
        .position(|group| waiting.iter().all(|other| other == group || !reach[group[0]][other[0]]))
    {
        groups.push(waiting.remove(ready));
    }
    groups
}

/// The subspaces outside `group` that one move leads to.
pub(crate) fn exits(subspaces: &[Subspace], group: &[usize]) -> Vec<usize> {
    let is_exit = |to: &usize| {
        !group.contains(to) && group.iter().any(|&from| subspaces[from].leads_to.contains(to))
    };
    (0..subspaces.len()).filter(is_exit).collect()
}
