package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"steward/internal/disktest"
)

// The benchmarks here measure what make builds, and so belong to no package of the product.

const root = "../.."

// BenchmarkIndex reports the figures of steward eval scale.
func BenchmarkIndex(b *testing.B) {
	models := os.Getenv("STEWARD_TEST_MODELS")
	if models == "" {
		b.Skip("STEWARD_TEST_MODELS names no folder of models")
	}
	data := os.Getenv("STEWARD_TEST_DATA")
	if _, err := os.Stat(filepath.Join(data, "cranfield")); err != nil {
		b.Skipf("set STEWARD_TEST_DATA as docs/search.md says: %v", err)
	}
	cmd := exec.CommandContext(b.Context(), "../bin/steward", "eval", "scale", "--json")
	cmd.Env = append(os.Environ(), "STEWARD_HOME="+b.TempDir(), "STEWARD_MODELS="+filepath.Dir(models),
		"STEWARD_ONNXRUNTIME="+os.Getenv("STEWARD_TEST_RUNTIME"), "STEWARD_EMBED_URL=", "STEWARD_EMBED_MODEL=", "STEWARD_RERANK_MODEL=")
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	disktest.Must(b, err)
	var report struct {
		Rows []struct {
			Name    string
			Figures map[string]float64
		}
	}
	disktest.Must(b, json.Unmarshal(output, &report))
	for _, size := range report.Rows {
		b.Run(size.Name, func(b *testing.B) {
			b.ReportMetric(0, perRun)
			for key, measure := range map[string]string{"hybrid": "ms", "plain": "ms", "memory": "MB"} {
				if value, measured := size.Figures[key]; measured {
					b.ReportMetric(value, key+"-"+measure)
				}
			}
		})
	}
}

// BenchmarkInstaller builds the installer as it is released. The table, and not make, judges its size.
func BenchmarkInstaller(b *testing.B) {
	for b.Loop() {
		if output, err := exec.CommandContext(b.Context(), "make", "-C", root, "windows", "MAX_INSTALLER_BYTES=2000000000").CombinedOutput(); err != nil {
			b.Fatalf("make windows: %v\n%s", err, output)
		}
	}
	installer, err := os.Stat("../bin/Steward-setup.exe")
	disktest.Must(b, err)
	b.ReportMetric(float64(installer.Size())/1e6, "MB")
}
