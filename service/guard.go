package service

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// admit keeps the pages of other sites from driving the server through a user's browser.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	// A site can point its own name at this machine, and is then no other origin. It cannot learn a token.
	if s.config.Token == "" && !isLoopback(r.Host) {
		return errors.New("the Host header must be localhost or a loopback address, unless the service has a token")
	}
	if s.origins.Check(r) != nil {
		return errors.New("the request comes from a page of another origin")
	}
	return nil
}

func isLoopback(hostAndPort string) bool {
	host := strings.ToLower((&url.URL{Host: hostAndPort}).Hostname())
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// authorized makes a handler ask for the token, if there is one.
func (s *Server) authorized(handler http.Handler) http.Handler {
	if s.config.Token == "" {
		return handler
	}
	want := sha256.Sum256([]byte(s.config.Token)) // hashed, so that the comparison does not tell its length
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		got := sha256.Sum256([]byte(strings.TrimSpace(token)))
		if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			exchangeOf(w).refuse(http.StatusUnauthorized, "send the service's token, as in Authorization: Bearer TOKEN")
			return
		}
		handler.ServeHTTP(w, r)
	})
}
