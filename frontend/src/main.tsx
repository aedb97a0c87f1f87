import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "@/app/App";
import "@/app/theme.css";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

// A webview navigates to whatever is dropped on it.
for (const type of ["dragover", "drop"]) window.addEventListener(type, (event) => event.preventDefault());

createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
