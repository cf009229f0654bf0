// Package goal reads a goal, as people write one, into a [Ledger] of items. It
// sees no page: a phrase that only a page can settle is handed on whole.
//
// Start at ledger.go for what comes out, and at [Parse] for how. A goal is read twice, and the better reading of each part leads:
//
//	text -> tokens -+-> clauses -> grammar's items -+-> parts -> items
//	                +-> steps   -> reader's items  -+
//
// A file's name starts with its stage:
//
//   - lex, shape, token, phrase, wordlist: text becomes tokens. A quote, a secret or a date is one token.
//   - reword, clause: roundabout wording becomes plain commands, in the order they are done, cut into one clause for each verb.
//   - grammar: rules read each clause in the light of those before it. They call on item for what follows each kind of
//     verb, which calls on target and fact. Their shared words are in verb, key, name and vocabulary.
//   - direct: a clause gets a further reading as work on widgets, such as "drag the red circle into the box".
//   - reader: a trained model cuts the same tokens into steps, and marks each step's deed and each word's role.
//   - part: the goal is cut where both start a step, and each part goes to the grammar or to the reader.
//
// Spans, in spans.go, is a second way in: it lists the values that a goal may hold.
//
// A word list is a string that spaces separate, as in t.in("on off"). Where a function is a switch of rules, the first that fits wins.
//
// To mend a misreading by the grammar, add the goal to testdata/goals.txt. The reader learns from train/goals. Its input, [Features],
// draws on the lexer, the verbs, the sorts and controlNouns, so a change to those changes what the trained model sees.
package goal
