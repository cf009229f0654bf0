package goal

// withReferents tells each step that says "it" or "that one" what the remarks so far were about.
func withReferents(steps []step) []step {
	var about phrase
	for i := range steps {
		s := &steps[i]
		if named := s.first(roleAbout); named != nil {
			about = named
		}
		if listed("open click pick", s.deed) && (s.first(roleThing) == nil || s.deed == "click" && s.words.has("its his her their")) {
			s.about, about = about, nil
		}
	}
	return steps
}
