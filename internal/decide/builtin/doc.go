// Package builtin is the decider that needs no language model and no key. It decides
// by rules, and by the small trained scorers of internal/model.
//
// # How a decision flows
//
// Nothing is kept between decisions. Each is a turn, worked out from the request alone:
//
//  1. newTurn reads the goal into a ledger of items, and narrows the page's controls
//     to those that the goal may be about.
//  2. position finds the first item that the history has not completed. Every move
//     records which item it serves and whether it completes it.
//  3. looseEnds lets the item before that finish first, if the page has refused it or
//     asks whether it is meant.
//  4. pursue chooses among the item's readings, and pursueAsRead calls the routine for
//     its kind: point, fill, task, checkOut and so on. A routine returns moves, which
//     are alternatives with a probability each. Nil means that the item is satisfied,
//     and the next one is tried; after the last, conclude weighs saying DONE.
//  5. A routine that cannot see what it needs asks findWay for moves towards it.
//  6. A login or an overlay that is in the way comes first, and moves that have just
//     failed are dropped. The best few of the rest are the decision.
//
// Probabilities are on the scale in weights.go, where sure is the least at which a
// move is made unasked.
//
// # Where things are
//
// Files that share a prefix belong together. The frame of a decision:
//
//	builtin, turn    the flow above, and the state of one decision
//	reading          the choice among an item's readings
//	history*         what the moves so far have done, and which have failed
//	moves, rank      making moves, and sharing a probability among rival controls
//	weights, risk    the scale of probabilities, and how likely a press cannot be undone
//	lesson           the same features, for training
//
// The routines:
//
//	step*            what a goal spells out: click, open, fill, search, press, drag
//	task*            what it only asks for, as a job: "delete invoice 7"
//	direct*          controls given by their looks or place, and text taken from the page
//	login*, shop*    logging in; the cart and the checkout
//	way*             reaching what is not on show: by menus, lists, searches and guesses
//	overlay*         banners and dialogs that are in the way
//	outcome*, finish whether it worked: complaints, confirmations and doubts
//
// What they match with:
//
//	terms*           text as stems, with synonyms and vectors
//	vocabulary       word lists that many files use; the others stand beside their rules
//	control*         a control with its words, and its row
//	aim*             a goal's description of a control, scored against each
//	place*           which page, row or section a name stands for
//	subject, sorts   the thing that an item is about, and what sort of thing it is
//	field*, form*    what holds a value, and what is sent together
//	want*            a value in search of a field
//	claim*, plan*    a want's bid for a field, and the bids that are granted
package builtin
