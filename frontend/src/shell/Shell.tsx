import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useLocation, useNavigate } from "react-router-dom";
import { projectAddress } from "../addresses";
import { projectsQuery } from "../api/projects";
import logo from "./logo.svg";
import "./shell.css";

const SECTIONS = [
  { path: "", name: "Alerts" },
  { path: "/history", name: "History" },
  { path: "/scaling", name: "Scaling" },
  { path: "/failures", name: "Failures" },
];

export function Shell({ project, children }: { project?: string; children: ReactNode }) {
  return (
    <>
      <header className="masthead">
        <Link to="/" className="brand">
          <img src={logo} alt="" width={18} height={18} />
          pgaswatch
        </Link>
        {project !== undefined && <ProjectNavigation project={project} />}
      </header>
      <main>{children}</main>
    </>
  );
}

function ProjectNavigation({ project }: { project: string }) {
  const projects = useQuery(projectsQuery).data ?? [];
  const names = [...new Set([...projects.map(({ name }) => name), project])];
  const navigate = useNavigate();
  const { pathname, search } = useLocation();
  const [, top, , page = ""] = pathname.split("/");
  const section = page === "alerts" || page === "" ? "" : `/${page}`;

  // History and Scaling share their pickers, so going between them keeps the measurement.
  const charts = ["/history", "/scaling"];
  const searchFor = (path: string) =>
    charts.includes(path) && charts.includes(section) ? search : "";

  return (
    <>
      <select
        aria-label="Project"
        value={project}
        onChange={(event) => navigate(projectAddress(event.target.value) + section)}
      >
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <nav aria-label="Sections">
        {SECTIONS.map(({ path, name }) => (
          <Link
            key={name}
            to={projectAddress(project) + path + searchFor(path)}
            aria-current={top === "projects" && path === section ? "page" : undefined}
          >
            {name}
          </Link>
        ))}
      </nav>
    </>
  );
}
