import { createRoot } from "react-dom/client";
import { App } from "./App.tsx";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/parts.css";

createRoot(document.getElementById("studio")!).render(<App />);
