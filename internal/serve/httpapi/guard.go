package httpapi

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// checkSite refuses a request from a site that the server does not trust. Checking Host stops a site
// whose name was pointed at this machine; checking Origin stops any other.
func (s *Server) checkSite(r *http.Request) error {
	if host := hostName(r.Host); !isLoopback(host) && !slices.Contains(s.hosts, host) && !arrivedAt(r, host) {
		return fmt.Errorf("this server does not answer to the host %q; start it with --allow-host to add a name", host)
	}
	for _, origin := range r.Header.Values("Origin") {
		if !s.trustsOrigin(origin, r.Host) {
			return fmt.Errorf("requests from the origin %q are refused", origin)
		}
	}
	return nil
}

// trustsOrigin compares ports too, since another port of this machine is another site. A proxy may
// have rewritten Host, so the names that the operator gave count as well.
func (s *Server) trustsOrigin(written, host string) bool {
	origin, err := url.Parse(written)
	if err != nil || origin.Host == "" {
		return false
	}
	same := func(other string) bool { return strings.EqualFold(other, origin.Host) }
	return same(host) || slices.ContainsFunc(s.options.AllowHosts, same)
}

// hostName returns the host of an address in its one spelling, without a port.
func hostName(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		address = host
	}
	return strings.ToLower(strings.TrimSuffix(strings.Trim(address, "[]"), "."))
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.Unmap().IsLoopback()
}

// arrivedAt reports whether host is the address that the connection came in on, which is how a
// server that listens on every interface knows its own.
func arrivedAt(r *http.Request, host string) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	return ok && hostName(local.String()) == host
}

// knownHosts returns the names that Host may have, besides loopback.
func knownHosts(address string, allowed []string) (hosts []string, err error) {
	if host := hostName(address); host != "" && !net.ParseIP(host).IsUnspecified() {
		hosts = append(hosts, host)
	}
	for _, written := range allowed {
		parsed, err := url.Parse("//" + written)
		if err != nil || parsed.Host != written || hostName(written) == "" || strings.ContainsAny(written, "*,") {
			return nil, fmt.Errorf("--allow-host takes one name, such as docs.example.com or docs.example.com:8443, not %q", written)
		}
		hosts = append(hosts, hostName(written))
	}
	return hosts, nil
}
