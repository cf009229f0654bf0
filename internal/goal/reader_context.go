package goal

// withReferents tells each step that says "it" or "that one" what the remarks so far were about.
func withReferents(steps []step) []step {
	var about phrase
	for i := range steps {
		s := &steps[i]
		if named := s.first(roleAbout); named != nil {
			about = named
		}
		if i > 0 && s.refersTo(&steps[i-1]) {
			about = steps[i-1].first(roleThing)
		}
		if listed("open click pick", s.deed) && (s.first(roleThing) == nil || s.deed == "click" && s.pointsAtOwner()) {
			s.about, about = about, nil
		}
	}
	return steps
}

// refersTo reports whether before only finds the row whose control s presses: "Find Unused, and click the Remove link under it".
func (s *step) refersTo(before *step) bool {
	onlyFinds := before.deed == "open" && before.words.at(before.verbIndex()).in("find locate") && len(before.marks) == 1 && !before.words.has("open click")
	return onlyFinds && before.first(roleThing) != nil && s.deed == "click" && s.first(roleThing) != nil && s.pointsAtOwner()
}

// pointsAtOwner reports whether s's control belongs to something named before: "its Edit link", "Edit next to it".
func (s *step) pointsAtOwner() bool {
	p := s.unmarked()
	at := p.find("it")
	return p.has("its his her their") || at > 0 && p[at-1].in("under beside to below")
}
