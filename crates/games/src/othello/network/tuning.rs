//! The numbers by which a proof on 8x8 chooses its moves. Leads are in discs, and the size of a
//! proof and the chance of a move are natural logarithms.

/// What the order of moves is worked out from.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// What the square root of the number of replies adds to the size of a move's proof.
    pub replies: f32,
    /// The same for each reply on a corner.
    pub corner_reply: f32,
    /// The same for each empty square next to our discs, which is a reply to come.
    pub exposed_square: f32,
    /// The same for each empty square.
    pub empty_square: f32,
    /// What each disc of lead takes off that size.
    pub saving: f32,
    /// A larger lead saves no more.
    pub decisive_lead: f32,
    /// The log odds that a move succeeds, for each disc of its lead.
    pub odds: f32,
    /// The lead at which those odds are even.
    pub even_lead: f32,
    /// By how much a move's lead may exceed that of its position.
    pub surprise: f32,
    /// With a worse lead every move is likely to fail, so none is estimated.
    pub hopeless_lead: f32,
    /// From this size on, the moves that contend are compared by a round of play.
    pub first_round: f32,
    /// The same for two rounds.
    pub second_round: f32,
    /// How far behind the best a move still contends.
    pub margin: f32,
    /// The same within a round, and before a second.
    pub narrow_margin: f32,
    /// How much of a move's lead comes from those rounds.
    pub trust: f32,
    /// What each disc of that lead adds to the move's priority.
    pub searched_saving: f32,
    /// From this lead, and from this deficit, the leaf solver takes one more empty square.
    pub lopsided: [f32; 2],
    /// It takes another for each so many discs more.
    pub lopsided_step: f32,
}

/// Tuned by SPSA on seeded positions. `cargo xtask train --ordering` goes on from here.
pub const TUNING: Tuning = Tuning {
    replies: 1.13,
    corner_reply: 0.3,
    exposed_square: 0.078,
    empty_square: 0.6,
    saving: 0.075,
    decisive_lead: 44.0,
    odds: 0.24,
    even_lead: 1.0,
    surprise: 3.3,
    hopeless_lead: -11.0,
    first_round: 13.0,
    second_round: 18.3,
    margin: 0.94,
    narrow_margin: 0.4,
    trust: 0.66,
    searched_saving: 0.035,
    lopsided: [32.0, 16.0],
    lopsided_step: 10.0,
};
