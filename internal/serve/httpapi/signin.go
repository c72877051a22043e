package httpapi

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/docugraph/docugraph/internal/serve/web"
)

const (
	signInLifetime = 7 * 24 * time.Hour
	// maxSignIns is for each token, so that one holder cannot sign another out.
	maxSignIns = 64

	bearerChallenge = `Bearer realm="docugraph"`
)

// signIns are the browser sessions that exchanged a token for a cookie. The cookie is a random value that
// says nothing of the token, and ends with the process.
type signIns struct {
	mutex sync.Mutex
	open  []signIn // oldest first
}

type signIn struct {
	digest  [sha256.Size]byte // of the cookie
	token   *Token
	expires time.Time
}

func (s *signIns) add(token *Token, now time.Time) (cookie string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	held := 0
	for i := len(s.open) - 1; i >= 0; i-- {
		if s.open[i].token != token {
			continue
		}
		held++
		if held >= maxSignIns {
			s.open = slices.Delete(s.open, i, i+1)
		}
	}
	cookie = rand.Text()
	s.open = append(s.open, signIn{sha256.Sum256([]byte(cookie)), token, now.Add(signInLifetime)})
	return cookie
}

func (s *signIns) find(cookie string, now time.Time) *Token {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	digest := sha256.Sum256([]byte(cookie))
	for _, open := range s.open {
		if open.digest == digest && now.Before(open.expires) {
			return open.token
		}
	}
	return nil
}

func (s *signIns) remove(cookie string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	digest := sha256.Sum256([]byte(cookie))
	s.open = slices.DeleteFunc(s.open, func(open signIn) bool { return open.digest == digest })
}

// cookieName differs by project, since a browser sends a host's cookies to all of its ports.
func (s *Server) cookieName() string {
	digest := sha256.Sum256([]byte(s.service.Root()))
	return "docugraph-" + hex.EncodeToString(digest[:4])
}

// identify returns the token that a request carries, as a bearer or by its cookie, or nil.
func (s *Server) identify(r *http.Request) *Token {
	if len(s.options.Tokens) == 0 {
		return &anyone
	}
	if scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return s.options.Tokens.find(strings.TrimSpace(secret))
	}
	if cookie, err := r.Cookie(s.cookieName()); err == nil {
		return s.signIns.find(cookie.Value, time.Now())
	}
	return nil
}

// challenge answers a request that has no valid token: a browser gets the form.
func challenge(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("WWW-Authenticate", bearerChallenge)
	isAPI := r.URL.Path == "/mcp" || strings.HasPrefix(r.URL.Path, "/api/")
	if isAPI || !strings.Contains(r.Header.Get("Accept"), "text/html") {
		writeProblem(w, http.StatusUnauthorized, "unauthorized", "send a valid token as the header Authorization: Bearer TOKEN")
		return
	}
	next := "/"
	if r.Method == http.MethodGet {
		next = r.URL.RequestURI()
	}
	web.SignInForm(w, http.StatusUnauthorized, next, "")
}

func (s *Server) signInForm(w http.ResponseWriter, r *http.Request) {
	if s.identify(r) != nil {
		http.Redirect(w, r, "/", http.StatusSeeOther)
		return
	}
	web.SignInForm(w, http.StatusOK, "/", "")
}

func (s *Server) signIn(w http.ResponseWriter, r *http.Request) {
	next := web.LocalURL(r.PostFormValue("next"))
	token := s.options.Tokens.find(strings.TrimSpace(r.PostFormValue("token")))
	if token == nil {
		w.Header().Set("WWW-Authenticate", bearerChallenge)
		web.SignInForm(w, http.StatusUnauthorized, next, "This server has no such token.")
		return
	}
	s.setCookie(w, r, s.signIns.add(token, time.Now()), int(signInLifetime.Seconds()))
	http.Redirect(w, r, next, http.StatusSeeOther)
}

func (s *Server) signOut(w http.ResponseWriter, r *http.Request) {
	if cookie, err := r.Cookie(s.cookieName()); err == nil {
		s.signIns.remove(cookie.Value)
	}
	s.setCookie(w, r, "", -1)
	http.Redirect(w, r, "/sign-in", http.StatusSeeOther)
}

func (s *Server) setCookie(w http.ResponseWriter, r *http.Request, value string, seconds int) {
	// Behind a proxy, the origin is what says that the browser uses TLS.
	origin, err := url.Parse(r.Header.Get("Origin"))
	http.SetCookie(w, &http.Cookie{
		Name: s.cookieName(), Value: value, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: err == nil && origin.Scheme == "https",
	})
}
