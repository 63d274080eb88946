import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useLocation, useNavigate } from "react-router-dom";
import { pageUrl, projectUrl } from "../routes";
import { projectsQuery } from "../api/projects";
import { SessionNotice } from "../session/SessionNotice";
import { Account } from "./Account";
import logo from "./logo.svg";
import { ProjectNames } from "./ProjectNames";
import { Search } from "./Search";
import "./shell.css";
import { Farewell } from "./Farewell";
import { scopeIn } from "./useScope";

const SECTIONS = [
  "Morning",
  "History",
  "Scaling",
  "Story",
  "Benchmark",
  "Compare",
  "Report",
  "Claims",
  "Runs",
  "Corrections",
  "Jobs",
  "Pulls",
  "Settings",
]
  .map((name) => ({ path: `/${name.toLowerCase()}`, name }))
  .toSpliced(0, 0, { path: "", name: "Overview" });
const SECTION_OF_PAGE = new Map([
  ["", ""],
  ["alerts", ""],
  ["index", ""],
  ["failures", "/runs"],
]);
// These share their pickers, so going between them keeps the measurement.
const CHARTS = ["/history", "/scaling", "/story", "/benchmark"];
// These show one machine and config, or start from one. The others cover the whole project.
const SCOPED = [...CHARTS, "/compare", "/runs", "/jobs"];

export function Shell({ project, children }: { project?: string; children: ReactNode }) {
  return (
    <ProjectNames project={project}>
      {(isLoading) => (
        <>
          <header className="masthead">
            <Link to="/" className="brand">
              <img src={logo} alt="" width={18} height={18} />
              pgaswatch
            </Link>
            {project !== undefined && <ProjectNavigation project={project} />}
            <span className="account">
              <Account />
            </span>
          </header>
          {/* Until the names have come, a release would show its synthetic hash. */}
          <main style={isLoading ? { visibility: "hidden" } : undefined}>
            <SessionNotice />
            <Farewell />
            {children}
          </main>
        </>
      )}
    </ProjectNames>
  );
}

function ProjectNavigation({ project }: { project: string }) {
  const projects = useQuery(projectsQuery).data ?? [];
  const names = [...new Set([...projects.map(({ name }) => name), project])];
  const navigate = useNavigate();
  const { pathname, search } = useLocation();
  const [, top, , page = ""] = pathname.split("/");
  const section = top === "runs" ? "/runs" : (SECTION_OF_PAGE.get(page) ?? `/${page}`);
  function urlOf(path: string) {
    if (CHARTS.includes(path) && CHARTS.includes(section))
      return projectUrl(project) + path + search;
    if (!SCOPED.includes(path) || path === section) return projectUrl(project) + path;
    return pageUrl(scopeIn(project, new URLSearchParams(search)), path.slice(1));
  }
  return (
    <>
      <select
        aria-label="Project"
        value={project}
        onChange={(event) => navigate(projectUrl(event.target.value) + section)}
      >
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <nav aria-label="Sections">
        {SECTIONS.map(({ path, name }) => (
          <Link key={name} to={urlOf(path)} aria-current={path === section ? "page" : undefined}>
            {name}
          </Link>
        ))}
      </nav>
      <Search project={project} />
    </>
  );
}
