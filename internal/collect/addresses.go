package collect

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	lineBreak = pattern(`\r\n?|\n`)
	// A comma or semicolon ends an address, unless it is quoted or alone on its line.
	wholeAddress  = pattern(`(?i)"\s*((?:https?|file)://[^"\s]+)\s*"|(?:https?|file)://[^\s"<>]+`)
	bareAddress   = pattern(`(?i)(?:^|[\s,;"'|])((?:localhost|(?:[\p{L}\d-]+\.)+\p{L}{2,}|\d{1,3}(?:\.\d{1,3}){3})(?::\d+)?(?:[/?][^\s,;"'|]*)?)(?:$|[\s,;"'|])`)
	addressHeader = pattern(`(?i)^\s*(?:page |web ?)?(?:url|link|website)s?\s*$`)
	onlyAddresses = pattern(`^(?:https?://\S+[ ,;]*)+$`)
	nextColumn    = pattern(`^[\p{Lu}\s",;]|^\S+ \S`)
	markup        = pattern(`^[\s\[\],;|:"=-]*$|^(?:#|//|sep=|\x60{3})`)
)

// ParseAddresses reads a list of pages as people keep one: an address a line, perhaps in a
// column of a spreadsheet or a Markdown list, under a title or a header, among comments and blank lines.
func ParseAddresses(text string) (addresses []string, err error) {
	lines := lineBreak().Split(text, -1)
	separator, column := separatorOf(lines), -1
	for n, line := range lines {
		row := strings.Trim(line, "\ufeff\u200b\x1a")
		line = strings.TrimSpace(row)
		if markup().MatchString(line) {
			continue
		}
		found := addressesIn(line, separator)
		if cells := cellsOf(row, separator); column >= 0 && column < len(cells) {
			found = addressesIn(cells[column], "")
		}
		switch {
		case !utf8.ValidString(strings.Join(found, "")):
			return nil, fmt.Errorf("the address on line %d is not UTF-8; save the file as UTF-8", n+1)
		case len(found) > 0:
			addresses = append(addresses, found...)
		case len(addresses) > 0:
			return nil, fmt.Errorf("line %d has no web address; remove it, or start it with #", n+1)
		case strings.ContainsAny(line, ";,\t"):
			separator = string(line[cmp.Or(strings.IndexAny(line, ";\t")+1, strings.Index(line, ",")+1)-1])
			column = slices.IndexFunc(cellsOf(row, separator), addressHeader().MatchString)
		}
	}
	if len(addresses) == 0 {
		return nil, errors.New("it has no web address")
	}
	return addresses, nil
}

// cellsOf returns a sheet's line by column, or nothing if it is not one.
func cellsOf(line, separator string) []string {
	if separator == "" {
		return nil
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes = rune(separator[0]), true
	cells, _ := reader.Read() // lazy quotes take any line
	return cells
}

// separatorOf returns the mark that follows the address on every line of a sheet with no header. An address may hold one too, but not before a capital, a blank or a quote.
func separatorOf(lines []string) string {
	for _, mark := range []string{";", ","} {
		telling, everywhere := false, true
		for _, line := range lines {
			if _, rest, found := strings.Cut(line, mark); strings.Contains(line, "://") {
				telling, everywhere = telling || (found && nextColumn().MatchString(rest)), everywhere && found
			}
		}
		if telling && everywhere {
			return mark
		}
	}
	return ""
}

// addressesIn returns a line's first address, or all where it holds nothing else. separator is that of the header, if there was one.
func addressesIn(line, separator string) (found []string) {
	for _, at := range wholeAddress().FindAllStringSubmatchIndex(line, -1) {
		address := line[at[0]:at[1]]
		if before := strings.TrimSpace(line[:at[0]]); at[2] >= 0 {
			address = line[at[2]:at[3]]
		} else if strings.HasSuffix(before, "(") || strings.HasSuffix(before, "'") {
			address = address[:max(strings.LastIndexAny(address, ")'"), 0)]
		} else if strings.HasSuffix(before, ",") || strings.HasSuffix(before, ";") {
			address, _, _ = strings.Cut(address, before[len(before)-1:])
		} else if separator != "" {
			address, _, _ = strings.Cut(address, separator)
		}
		if found = append(found, strings.TrimRight(address, ",;")); !strings.HasPrefix(line, `["`) && (separator != "" || !onlyAddresses().MatchString(line)) {
			break
		}
	}
	if m := bareAddress().FindStringSubmatch(line); len(found) == 0 && m != nil {
		return []string{m[1]}
	}
	return found
}
