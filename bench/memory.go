package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jink/jink"
)

const (
	megabyte     = 1e6
	furtherTasks = 8
)

func memory(l *lab) error {
	if runtime.GOOS != "linux" {
		log.Print("leaving out memory, which is read from Linux's /proc")
		return nil
	}
	hats := l.openShop()
	peak, err := l.median(witnessed(hats.sold, func() (float64, error) { return peakOfJinkRun(l, hats) }))
	if err != nil {
		return err
	}
	l.atMost(60, "Memory, jink run", peak, "MB peak RSS")
	each, err := l.median(func() (each float64, err error) {
		err = l.within(func(l *lab) error {
			each, err = sizeOfFurtherTask(l)
			return err
		})
		return each, err
	})
	if err == nil {
		l.atMost(30, "Memory, each further concurrent task", each, "MB PSS")
	}
	return err
}

// peakOfJinkRun watches the process's high-water mark until it exits. The figure
// that comes with its exit status would include the browser.
func peakOfJinkRun(l *lab, hats hatShop) (peak float64, err error) {
	env, err := l.environment()
	if err != nil {
		return 0, err
	}
	cmd := l.jinkRun(env, hats)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	exited := make(chan error)
	go func() { exited <- cmd.Wait() }()
	for tick := time.Tick(time.Millisecond); ; {
		select {
		case <-tick:
			peak = max(peak, procMegabytes(cmd.Process.Pid, "status", "VmHWM"))
		case err := <-exited:
			if err == nil && peak == 0 {
				err = errors.New("/proc gave no VmHWM")
			}
			return peak, err
		}
	}
}

// sizeOfFurtherTask compares one finished task with several more, run at once
// and left open. It counts this process and the browser.
func sizeOfFurtherTask(l *lab) (float64, error) {
	hats := l.openShop()
	browser, err := l.launch(jink.Options{})
	if err != nil {
		return 0, err
	}
	buy := func() error {
		session, err := browser.NewSession(l.ctx, jink.SessionOptions{})
		if err == nil {
			_, err = l.pursue(session, hats.task())
		}
		return err
	}
	if err := buy(); err != nil {
		return 0, err
	}
	debug.FreeOSMemory() // what earlier suites left would hide the growth
	withOne := treePSS(os.Getpid())
	var tasks sync.WaitGroup
	failures := make([]error, furtherTasks)
	for i := range failures {
		tasks.Go(func() { failures[i] = buy() })
	}
	tasks.Wait()
	withAll := treePSS(os.Getpid())
	sold, err := hats.sold()
	if sold != 1+furtherTasks {
		err = errors.Join(err, fmt.Errorf("%d tasks bought %d hats", 1+furtherTasks, sold))
	}
	if withOne == 0 {
		err = errors.Join(err, errors.New("/proc gave no PSS"))
	}
	return (withAll - withOne) / furtherTasks, errors.Join(append(failures, err)...)
}

// treePSS sums a process and all its descendants, in megabytes.
func treePSS(root int) float64 {
	children := map[int][]int{}
	processes, _ := filepath.Glob("/proc/[0-9]*") // the pattern is valid
	for _, dir := range processes {
		pid, _ := strconv.Atoi(filepath.Base(dir))
		parent := procNumber(pid, "status", "PPid")
		children[parent] = append(children[parent], pid)
	}
	var total float64
	for pending := []int{root}; len(pending) > 0; pending = append(pending[1:], children[pending[0]]...) {
		total += procMegabytes(pending[0], "smaps_rollup", "Pss")
	}
	return total
}

func procMegabytes(pid int, file, field string) float64 {
	return float64(procNumber(pid, file, field)) * 1024 / megabyte
}

// procNumber is 0 for a process that has gone.
func procNumber(pid int, file, field string) (n int) {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	_, rest, _ := strings.Cut(string(text), "\n"+field+":")
	_, _ = fmt.Sscan(rest, &n)
	return n
}
