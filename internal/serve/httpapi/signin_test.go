package httpapi

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheCookieEndsAfterAWeekEvenIfABrowserKeepsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const week = 7 * 24 * time.Hour
		server := guardedServer(t, Options{})
		signIn := func() string {
			cookie := expect(t, server, request("POST /sign-in", "token=secret-of-reviewer", formType), 303, "").Result().Cookies()[0]
			if cookie.MaxAge != int(week.Seconds()) || cookie.Secure {
				t.Errorf("cookie: %v", cookie)
			}
			return "Cookie: " + cookie.Name + "=" + cookie.Value
		}
		carried := signIn()
		time.Sleep(week - time.Second)
		expect(t, server, request("GET /inbox", "", carried), 200, "Accept")
		time.Sleep(time.Second)
		expect(t, server, request("GET /inbox", "", carried, "Accept: text/html"), 401, `name="next" value="/inbox"`)
		expect(t, server, request("GET /revision", "", carried), 401, "")
		expect(t, server, request("POST /actions/stop", "id=BE-01", carried, formType, "Origin: http://127.0.0.1:7878"), 401, "")
		expect(t, server, request("GET /inbox", "", signIn()), 200, "Accept")
	})
}

func TestAPersonSignsInAndDecidesBehindATLSProxy(t *testing.T) {
	for name, keepsHost := range map[string]bool{"that passes Host on": true, "that rewrites Host": false} {
		t.Run(name, func(t *testing.T) {
			proxy := httptest.NewUnstartedServer(nil)
			backend := httptest.NewServer(guardedServer(t, Options{AllowHosts: []string{proxy.Listener.Addr().String()}}))
			defer backend.Close()
			target, _ := url.Parse(backend.URL)
			proxy.Config.Handler = &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
				if r.SetURL(target); keepsHost {
					r.Out.Host = r.In.Host
				}
			}, ModifyResponse: func(response *http.Response) error {
				if cookies := response.Cookies(); len(cookies) > 0 && !cookies[0].Secure {
					t.Errorf("the cookie would travel without TLS: %v", cookies[0])
				}
				return nil
			}}
			proxy.StartTLS()
			defer proxy.Close()
			browser := proxy.Client()
			browser.Jar, _ = cookiejar.New(nil)

			// open follows redirects, and returns the page that they end on.
			open := func(method, address, form string, status int, holds string) string {
				t.Helper()
				r, _ := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(form))
				r.Header = http.Header{"Accept": {"text/html"}, "Content-Type": {"application/x-www-form-urlencoded"}}
				if method == http.MethodPost {
					r.Header.Set("Origin", proxy.URL)
				}
				response, err := browser.Do(r)
				if err != nil {
					t.Fatal(err)
				}
				defer func() { _ = response.Body.Close() }()
				body, _ := io.ReadAll(response.Body)
				if response.StatusCode != status || !strings.Contains(string(body), holds) || response.Request.URL.Host != r.URL.Host {
					t.Fatalf("%s %s ended on %s with %s:\n%.600s", method, address, response.Request.URL, response.Status, body)
				}
				return string(body)
			}
			open(http.MethodGet, proxy.URL+"/node/BE-01", "", 401, "Sign in with your token")
			page := open(http.MethodPost, proxy.URL+"/sign-in", "token=secret-of-reviewer&next=/node/BE-01", 200, `title="Your role">review<`)
			revision := regexp.MustCompile(`name="revision" value="(\w+)"`).FindStringSubmatch(page)[1]
			open(http.MethodPost, proxy.URL+"/actions/stop", "id=BE-01&revision="+revision, 200, "Inbox")
			open(http.MethodGet, proxy.URL+"/node/BE-01", "", 200, "reviewer (person, web)")
			open(http.MethodPost, proxy.URL+"/sign-out", "", 200, "Sign in with your token")
			open(http.MethodGet, proxy.URL+"/inbox", "", 401, "Sign in with your token")
		})
	}
}
