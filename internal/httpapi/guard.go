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

// foreign says why a request comes from a site that the server does not trust, if it does. Checking
// Host stops a site whose name was pointed at this machine; checking Origin stops any other.
func (s *Server) foreign(r *http.Request) string {
	if host := hostName(r.Host); !isLoopback(host) && !slices.Contains(s.hosts, host) && !arrivedAt(r, host) {
		return fmt.Sprintf("this server does not answer to the host %q; start it with --allow-host to add a name", host)
	}
	for _, written := range r.Header.Values("Origin") {
		origin, err := url.Parse(written)
		// Another port of this machine is another site. A proxy may have rewritten Host, though.
		if err != nil || origin.Host == "" || !strings.EqualFold(origin.Host, r.Host) && !s.allowed(origin) {
			return fmt.Sprintf("requests from the origin %q are refused", written)
		}
	}
	return ""
}

// allowed reports whether an origin is a name that the operator gave, with the port as given.
func (s *Server) allowed(origin *url.URL) bool {
	return slices.ContainsFunc(s.options.AllowHosts, func(given string) bool { return strings.EqualFold(given, origin.Host) })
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

func checkAllowedHost(allowed string) error {
	if parsed, err := url.Parse("//" + allowed); err != nil || parsed.Host != allowed || hostName(allowed) == "" || strings.ContainsAny(allowed, "*,") {
		return fmt.Errorf("--allow-host takes one name, such as docs.example.com or docs.example.com:8443, not %q", allowed)
	}
	return nil
}
