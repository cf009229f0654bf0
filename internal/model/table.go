package model

import (
	"encoding/binary"
	"math"
	"sort"
)

// table is a file of rows of int8, each under the hash of a token. It is searched
// where it lies in the binary, so it costs nothing to load. The layout is the row
// count, the width and a float32 scale; then the sorted hashes; then the rows.
type table string

const tableHeader = 12

func (t table) word(offset int) uint32 {
	return binary.LittleEndian.Uint32([]byte(t[offset : offset+4]))
}

func (t table) width() int { return int(t.word(4)) }

// addTo adds the row under key to sum, and reports whether there is one.
func (t table) addTo(sum []float32, key hash) bool {
	rows, width, scale := int(t.word(0)), t.width(), math.Float32frombits(t.word(8))
	i := sort.Search(rows, func(i int) bool { return hash(t.word(tableHeader+4*i)) >= key })
	if i == rows || hash(t.word(tableHeader+4*i)) != key {
		return false
	}
	row := t[tableHeader+4*rows+i*width:][:len(sum)]
	for j := range sum {
		sum[j] += scale * float32(int8(row[j]))
	}
	return true
}

// hash is 32-bit FNV-1a, which can be continued without joining strings.
type hash uint32

const emptyHash hash = 2166136261

func (h hash) then(text string) hash {
	for i := range len(text) {
		h = (h ^ hash(text[i])) * 16777619
	}
	return h
}
