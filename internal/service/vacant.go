package service

// Vacancy says how to set the root when the project holds no document, and is "" otherwise. The
// work operations succeed there, as a new project needs, but the folder may be the wrong one.
func (s *Service) Vacancy() string {
	if _, err := s.view(); KindOf(err) == NoProject {
		return err.Error()
	}
	return ""
}
