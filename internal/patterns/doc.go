// Package patterns holds no code, only the tests of how jink sees and operates
// hard pages. Each runs the whole loop in real Chromium, with an eager decider
// that makes a scripted move as soon as it is on offer.
package patterns
