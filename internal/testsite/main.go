package testsite

import (
	"fmt"
	"io"
	"os"
	"testing"
)

// Main is the TestMain of a package whose tests share one browser. It fails them if that does not start or close.
func Main[Browser io.Closer](m *testing.M, shared *Browser, launch func() (Browser, error)) {
	var err error
	if *shared, err = launch(); err == nil {
		m.Run()
		err = (*shared).Close()
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}
