package setup

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/service/guide"
)

// sharedSkills is where every client looks for a project's skills, unless it has a folder of its own.
const sharedSkills = ".agents/skills"

// skillSteps returns the steps that install the skill for some clients, and renew it wherever it is already. It is a
// marked block, so that what the user adds to the file stays.
func skillSteps(root string, read Reader, asked []Client) (steps []step) {
	put := func(text string) (string, error) {
		return putBlock(guideBlock, guide.Markdown())(cmp.Or(text, guide.SkillHeader))
	}
	var folders []string
	for _, client := range Clients() {
		folder := cmp.Or(client.skills, sharedSkills)
		file := path.Join(folder, guide.SkillName, "SKILL.md")
		text, _ := read(file) // a step reports the failure
		// One folder is often a symbolic link to the other.
		resolved, _ := filepath.EvalSymlinks(filepath.Join(root, folder))
		folder = cmp.Or(resolved, folder)
		isAsked := slices.ContainsFunc(asked, func(c Client) bool { return c.Name == client.Name })
		if (isAsked || strings.Contains(text, guideBlock)) && !slices.Contains(folders, folder) {
			steps, folders = append(steps, step{file, "a skill that teaches the work loop", put}), append(folders, folder)
		}
	}
	return steps
}
