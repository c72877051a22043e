package code

import (
	"strings"
	"testing"
)

// In each text, a citation of OFF-n is in a test that never runs, and one of ON-n is not.
var unrunCases = map[string]string{
	"suite.test.js": `// ON-1

describe.skip("OFF-1", () => {
  const page = ` + "`\n<p>\n`" + `;
  it("OFF-2", () => expect(page).toMatch(/[(]/));
  describe("inner", () => {
    // Verifies: OFF-3
    it("OFF-4", () => {});
  });
});
it("ON-2", () => {});
// Verifies: OFF-5
xdescribe("old", () => {
  it("OFF-6", () => {});
});
xit("one", () => {
  // OFF-7
});
it.skip(
  "OFF-8",
  () => {},
);
describe("ON-3", () => it.skip("OFF-9"));
describe.skip.each([1])("each", () => {
  it("OFF-10", () => {});
});
test("OFF-11", { skip: "flaky" }, () => {});
it("OFF-12", function () {
  this.skip();
});
describe("OFF-13", () => {
  beforeEach(() => reset());
  it.todo("later");
});
`,
	"conditional.spec.ts": `describe.skipIf(isCI)("slow", () => {
  it("ON-1", () => {});
});
(hasKey ? describe : describe.skip)("live", () => {
  it("ON-2", () => {});
});
test.describe("ON-3", () => {
  test.skip(
    isMobile,
    "no hover",
  );
  test("ON-4", async () => {
    test.skip(isSlow, "slow");
    await rows.skip(10); // ON-5
    find({ skip: true }); // ON-6
  });
});
// describe.skip("was", () => {
it("ON-7", { skip: isCI }, () => {});
describe("ON-8", () => {
  it.skip("one", () => {});
  behavesLikeAList();
});
`,
	"all.test.ts": "// Verifies: OFF-1\n\nimport { a } from './a';\n\nfunction make() {}\n\ndescribe.skip('a', () => {\n  it('b', a);\n});\n",
	"a_test.go": `package a

// Verifies: OFF-1
func TestA(t *testing.T) {
	t.Parallel()
	// It hangs.
	t.Skip("hangs")
	t.Run("OFF-2", func(t *testing.T) {})
}

func TestB(t *testing.T) { // ON-1
	if testing.Short() {
		t.Skip("slow")
	}
	t.Run("OFF-3", func(t *testing.T) {
		t.SkipNow()
	})
	t.Run("ON-2", func(t *testing.T) { if slow { t.Skip() } })
}
func TestC(t *testing.T) { t.Skipf("%s", why) } // OFF-4
func TestD(t *testing.T) { // ON-3
	if works() {
		return
	}
	t.Skip("unsupported")
}
`,
	"test_a.py": `@pytest.mark.skip(
    reason="later",
)
class TestA:
    """OFF-1"""
    def test_a(self):
        pass
        # OFF-2
@pytest.mark.skipif(WINDOWS, reason="paths")
class TestB:  # ON-1
    @unittest.skip("later")
    @patch("a")
    def test_a(self):  # OFF-3
        pass
    def test_b(
        self,
    ):
        """OFF-4"""
        pytest.skip("later")
    @unittest.skipUnless(LINUX, "signals")
    def test_c(self):  # ON-2
        try:
            import a
        except ImportError:
            pytest.skip("no a")
        assert a  # ON-3
`,
	"test_all.py": "# OFF-1\nimport pytest\npytestmark = pytest.mark.skip(reason='later')\n\ndef test_a():\n    pass  # OFF-2\n",
	"ATest.java": `/**
 * Verifies: OFF-1
 */
@DisplayName("OFF-2")
@Disabled("later")
class ATest {
  @Test
  @DisplayName("OFF-3")
  void a() {}
}
/**
 * ON-1
 */
@DisabledOnOs(WINDOWS)
class BTest {
  @Disabled @Test void a() {} // OFF-4
  @Test
  void b() {} // ON-2
}
`,
	"ATests.cs": "class A // ON-1\r\n{\r\n  [Fact(Skip = \"x\")]\r\n  public void B()\r\n  {\r\n    // OFF-1\r\n  }\r\n" +
		"  [Fact]\r\n  public void C()\r\n  {\r\n    // ON-2\r\n  }\r\n}\r\n",
	"a_spec.rb": "describe 'ON-1' do\n  xcontext 'a' do\n    it 'OFF-1' do\n    end\n  end\n  it 'OFF-2' do\n    skip 'later'\n  end\n" +
		"  it 'ON-2' do\n    skip 'slow' if ci?\n  end\nend\n",
	"a_test.exs": "defmodule A do\n  @tag :skip\n  test \"OFF-1\" do\n  end\n  test \"ON-1\" do\n  end\nend\n",
	"lib.rs":     "// Implements: ON-1\nfn a() {}\n// Verifies: OFF-1\n#[test]\n#[ignore]\nfn b() {}\n",
	"Row.java":   "class Row {\n  // Implements: ON-1\n  @Ignore\n  int cached;\n}\n",
}

func TestCitationsInTestsThatNeverRunArePlans(t *testing.T) {
	for file, text := range unrunCases {
		citations := Scan(file, text).Citations
		if want := strings.Count(text, "ON-") + strings.Count(text, "OFF-"); len(citations) != want {
			t.Errorf("%s has %d citations, want %d", file, len(citations), want)
		}
		for _, c := range citations {
			if c.IsPlan != strings.HasPrefix(c.Target, "OFF") {
				t.Errorf("%s: IsPlan of %s is %t", file, c.Target, c.IsPlan)
			}
		}
	}
}
