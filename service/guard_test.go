package service_test

import (
	"errors"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/assay/assay/service"
)

func TestOtherOriginsAreRefused(t *testing.T) {
	t.Parallel()
	f := serve(t)
	for _, test := range []struct {
		headers []string
		status  int
	}{
		{nil, http.StatusOK},
		{[]string{"Host", "localhost:1"}, http.StatusOK},
		{[]string{"Host", "[::1]:1"}, http.StatusOK},
		{[]string{"Origin", f.url}, http.StatusOK},
		{[]string{"Sec-Fetch-Site", "same-origin"}, http.StatusOK},
		{[]string{"Origin", "https://site.example"}, http.StatusForbidden},
		{[]string{"Origin", "http://127.0.0.1:1"}, http.StatusForbidden},
		{[]string{"Origin", "null"}, http.StatusForbidden},
		{[]string{"Sec-Fetch-Site", "same-site"}, http.StatusForbidden},
		{[]string{"Host", "site.example", "Sec-Fetch-Site", "same-origin"}, http.StatusForbidden},
		{[]string{"Host", "localhost.site.example"}, http.StatusForbidden},
		{[]string{"Content-Encoding", "gzip"}, http.StatusUnsupportedMediaType},
	} {
		got := f.post("verify", program(identity), test.headers...)
		if got.status != test.status || got.header.Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%q gave %d %s", test.headers, got.status, got.text)
		}
	}
}

func TestToken(t *testing.T) {
	t.Parallel()
	f := serve(t, func(config *service.Config) { config.Token = "sesame" })
	for credentials, status := range map[string]int{
		"Bearer sesame": http.StatusOK, "bearer sesame": http.StatusOK,
		"": http.StatusUnauthorized, "Bearer": http.StatusUnauthorized, "Bearer sesam": http.StatusUnauthorized, "Basic sesame": http.StatusUnauthorized,
	} {
		headers := []string{"Authorization", credentials, "Host", "assay.example"}
		if verify, metrics := f.post("verify", program(identity), headers...), f.get("/metrics", headers...); verify.status != status || metrics.status != status {
			t.Errorf("%q gave %d and %d, want %d", credentials, verify.status, metrics.status, status)
		}
	}
	for _, path := range []string{"/", "/healthz", "/openapi.json"} {
		if got := f.get(path); got.status != http.StatusOK {
			t.Errorf("%s gave %d without the token", path, got.status)
		}
	}
	if strings.Contains(f.logged(), "sesam") {
		t.Error("the log has the token")
	}
}

func TestOnlyLoopbackIsOpenWithoutAToken(t *testing.T) {
	config := service.Defaults()
	config.Worker = func() *exec.Cmd { return nil }
	server, err := service.New(config)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	for _, address := range []string{"", ":0", "0.0.0.0:0", "[::]:0"} {
		if _, err := server.Listen(address); !errors.Is(err, service.ErrNeedsToken) {
			t.Errorf("listening on %q gave %v", address, err)
		}
	}
}
