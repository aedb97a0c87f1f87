package main

import (
	"os"
	"path/filepath"
	"testing"

	"steward/internal/disktest"
)

// BenchmarkIndexing embeds 200 passages of the manual with the default model, in Steward and then in sentence-transformers.
func BenchmarkIndexing(b *testing.B) {
	library, models, python := os.Getenv("STEWARD_TEST_RUNTIME"), os.Getenv("STEWARD_TEST_MODELS"), os.Getenv("STEWARD_TEST_TRANSFORMERS")
	if library == "" || models == "" {
		b.Skip("STEWARD_TEST_RUNTIME and STEWARD_TEST_MODELS name no runtime and no models")
	}
	if _, err := os.Stat(python); err != nil {
		b.Skip("there is no Python with sentence-transformers: install micromamba, or give make one as TRANSFORMERS")
	}
	b.Chdir("../..")
	prose, err := manual(200)
	disktest.Must(b, err)
	j := newJob(filepath.Join(models, "sentence-transformers/all-MiniLM-L6-v2"), prose)
	for b.Loop() {
		ours, err := j.inSteward(library)
		disktest.Must(b, err)
		theirs, err := j.inPython(python)
		disktest.Must(b, err)
		if cosine := worstCosine(ours, theirs); cosine < leastCosine {
			b.Fatalf("the vectors differ, down to a cosine of %.6f", cosine)
		}
		b.ReportMetric(float64(len(prose))/ours.Seconds, "passages")
		b.ReportMetric(float64(len(prose))/theirs.Seconds, "their-passages")
	}
}
