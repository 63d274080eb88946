-- A database as revision 0002 stored it: one trial of evaluation.reruns, less its logs.
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.alert_events (
    id integer NOT NULL,
    alert_id integer NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    actor text,
    action text NOT NULL,
    details json NOT NULL
);
CREATE SEQUENCE public.alert_events_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.alert_events_id_seq OWNED BY public.alert_events.id;
CREATE TABLE public.alerts (
    id integer NOT NULL,
    project_id integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    state text NOT NULL,
    note text NOT NULL,
    ticket text NOT NULL,
    is_split_off boolean NOT NULL,
    merged_into integer,
    machine text NOT NULL,
    kind text NOT NULL,
    cause text NOT NULL,
    shape text NOT NULL,
    summary text NOT NULL,
    good_commit_id integer NOT NULL,
    bad_commit_id integer NOT NULL,
    fixed_commit_id integer,
    series_count integer NOT NULL,
    min_ranks integer NOT NULL,
    grows_with_scale boolean NOT NULL,
    phase text,
    level text,
    broken_claims text[] NOT NULL,
    suspected boolean NOT NULL,
    withdrawn boolean NOT NULL,
    confirmation json,
    bisection json
);
CREATE SEQUENCE public.alerts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.alerts_id_seq OWNED BY public.alerts.id;
CREATE TABLE public.analysis_requests (
    id bigint NOT NULL,
    project_id integer NOT NULL,
    run_id integer
);
CREATE SEQUENCE public.analysis_requests_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.analysis_requests_id_seq OWNED BY public.analysis_requests.id;
CREATE TABLE public.branch_commits (
    branch_id integer NOT NULL,
    commit_id integer NOT NULL,
    "position" integer,
    was_under_head boolean NOT NULL
);
CREATE TABLE public.branches (
    id integer NOT NULL,
    project_id integer NOT NULL,
    name text NOT NULL,
    head text
);
CREATE SEQUENCE public.branches_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.branches_id_seq OWNED BY public.branches.id;
CREATE TABLE public.changes (
    id bigint NOT NULL,
    series_id integer NOT NULL,
    kind text NOT NULL,
    shape text NOT NULL,
    good_commit_id integer NOT NULL,
    bad_commit_id integer NOT NULL,
    surely_good_commit_id integer NOT NULL,
    surely_bad_commit_id integer NOT NULL,
    returned_commit_id integer,
    before double precision,
    after double precision,
    size double precision NOT NULL,
    machine_size double precision NOT NULL,
    evidence double precision NOT NULL,
    pooled boolean NOT NULL,
    fresh boolean NOT NULL,
    phase text,
    level text,
    claim text,
    message text,
    control boolean NOT NULL,
    environment_changes json NOT NULL,
    alert_id integer
);
CREATE SEQUENCE public.changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.changes_id_seq OWNED BY public.changes.id;
CREATE TABLE public.claims (
    project_id integer NOT NULL,
    name text NOT NULL,
    definition json NOT NULL
);
CREATE TABLE public.commits (
    id integer NOT NULL,
    project_id integer NOT NULL,
    hash text NOT NULL,
    parents text[] NOT NULL,
    committed_at timestamp with time zone NOT NULL,
    subject text NOT NULL
);
CREATE SEQUENCE public.commits_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.commits_id_seq OWNED BY public.commits.id;
CREATE TABLE public.jobs (
    id integer NOT NULL,
    key uuid NOT NULL,
    project_id integer NOT NULL,
    alert_id integer,
    request json NOT NULL,
    machine text NOT NULL,
    config text,
    priority integer NOT NULL,
    created_by text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    state text NOT NULL,
    not_before timestamp with time zone DEFAULT now() NOT NULL,
    agent text,
    lease_seconds integer NOT NULL,
    leased_until timestamp with time zone,
    attempts integer NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone,
    status text NOT NULL,
    log text NOT NULL,
    node_hours double precision NOT NULL,
    result json
);
CREATE SEQUENCE public.jobs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.jobs_id_seq OWNED BY public.jobs.id;
CREATE TABLE public.projects (
    id integer NOT NULL,
    name text NOT NULL,
    main_branch text NOT NULL,
    pinned_commit text
);
CREATE SEQUENCE public.projects_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.projects_id_seq OWNED BY public.projects.id;
CREATE TABLE public.reserved_commits (
    project_id integer NOT NULL,
    machine text NOT NULL,
    config text NOT NULL,
    hash text NOT NULL,
    agent text NOT NULL,
    until timestamp with time zone NOT NULL
);
CREATE TABLE public.results (
    value double precision,
    estimate double precision,
    series_id integer NOT NULL,
    run_id integer NOT NULL,
    "position" integer NOT NULL,
    control boolean NOT NULL,
    oversubscribed boolean NOT NULL,
    status text NOT NULL,
    samples double precision[] NOT NULL,
    details json
);
CREATE TABLE public.runs (
    id integer NOT NULL,
    uuid uuid NOT NULL,
    project_id integer NOT NULL,
    commit_id integer NOT NULL,
    machine text NOT NULL,
    config text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    header json NOT NULL,
    digest bytea NOT NULL
);
CREATE SEQUENCE public.runs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.runs_id_seq OWNED BY public.runs.id;
CREATE TABLE public.series (
    id integer NOT NULL,
    project_id integer NOT NULL,
    digest bytea NOT NULL,
    machine text NOT NULL,
    config text NOT NULL,
    benchmark text NOT NULL,
    variant text NOT NULL,
    params jsonb NOT NULL,
    ranks integer NOT NULL,
    nodes integer NOT NULL,
    metric text NOT NULL,
    unit text NOT NULL,
    better text NOT NULL,
    smallest_change double precision,
    muted boolean DEFAULT false NOT NULL,
    baseline_commit text,
    accepted_commit text
);
CREATE SEQUENCE public.series_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.series_id_seq OWNED BY public.series.id;
CREATE TABLE public.tokens (
    id integer NOT NULL,
    name text NOT NULL,
    digest bytea NOT NULL
);
CREATE SEQUENCE public.tokens_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tokens_id_seq OWNED BY public.tokens.id;
ALTER TABLE ONLY public.alert_events ALTER COLUMN id SET DEFAULT nextval('public.alert_events_id_seq'::regclass);
ALTER TABLE ONLY public.alerts ALTER COLUMN id SET DEFAULT nextval('public.alerts_id_seq'::regclass);
ALTER TABLE ONLY public.analysis_requests ALTER COLUMN id SET DEFAULT nextval('public.analysis_requests_id_seq'::regclass);
ALTER TABLE ONLY public.branches ALTER COLUMN id SET DEFAULT nextval('public.branches_id_seq'::regclass);
ALTER TABLE ONLY public.changes ALTER COLUMN id SET DEFAULT nextval('public.changes_id_seq'::regclass);
ALTER TABLE ONLY public.commits ALTER COLUMN id SET DEFAULT nextval('public.commits_id_seq'::regclass);
ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);
ALTER TABLE ONLY public.projects ALTER COLUMN id SET DEFAULT nextval('public.projects_id_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);
ALTER TABLE ONLY public.series ALTER COLUMN id SET DEFAULT nextval('public.series_id_seq'::regclass);
ALTER TABLE ONLY public.tokens ALTER COLUMN id SET DEFAULT nextval('public.tokens_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES
	('0002');
INSERT INTO public.alerts VALUES
	(1, 1, '2026-12-25 10:58:04.304106+00', 'acknowledged', 'Kept note', '', false, NULL, 'this-machine', 'regression', 'runtime', 'step', 'Commit 6362da9 (“Release 0.1.62”) made gups 2.1× slower at 2 ranks, and a re-run confirmed it: shmem/rma update_rate (log2_words=16, scaling=strong) went from 0.00449 GUP/s to 0.00211 GUP/s.', 62, 63, NULL, 1, 2, false, NULL, NULL, '{}', false, false, '{"job_id": 1, "verdict": "confirmed", "base": "34e301722b3c9b9bd42f00ee7b1d8bf2073e1806", "head": "e8ca053e9803c85444d1e5480fc686b59b53a2ea", "comparison": {"series": {"benchmark": "gups", "variant": "shmem/rma", "params": {"scaling": "strong", "log2_words": 16}, "ranks": 2, "nodes": 1, "metric": "update_rate"}, "unit": "GUP/s", "better": "higher", "verdict": "regression", "base": 0.0035789315919480588, "head": 0.002143245954767045, "slowdown": 1.0228759223629087, "low": 0.29196145918800115, "high": 1.1720482991075274, "launches": 8, "message": null}}', '{"job_id": 2, "verdict": "found", "good_commit": "d5d8f0b4d9e726d1e347c163c9a40427768e1ab5", "bad_commit": "6362da9964ffec745a7d9affd3097ad9f7f67c83", "skipped": []}');
INSERT INTO public.branch_commits VALUES
	(1, 20, 19, true),
	(1, 25, 24, true),
	(1, 26, 25, true),
	(1, 27, 26, true),
	(1, 11, 10, true),
	(1, 39, 38, true),
	(1, 17, 16, true),
	(1, 66, 65, true),
	(1, 33, 32, true),
	(1, 57, 56, true),
	(1, 31, 30, true),
	(1, 34, 33, true),
	(1, 12, 11, true),
	(1, 10, 9, true),
	(1, 18, 17, true),
	(1, 64, 63, true),
	(1, 71, 70, true),
	(1, 2, 1, true),
	(1, 72, 71, true),
	(1, 47, 46, true),
	(1, 46, 45, true),
	(1, 15, 14, true),
	(1, 77, 76, true),
	(1, 73, 72, true),
	(1, 56, 55, true),
	(1, 40, 39, true),
	(1, 13, 12, true),
	(1, 21, 20, true),
	(1, 5, 4, true),
	(1, 19, 18, true),
	(1, 65, 64, true),
	(1, 52, 51, true),
	(1, 37, 36, true),
	(1, 32, 31, true),
	(1, 78, 77, true),
	(1, 24, 23, true),
	(1, 55, 54, true),
	(1, 68, 67, true),
	(1, 38, 37, true),
	(1, 8, 7, true),
	(1, 80, 79, true),
	(1, 48, 47, true),
	(1, 28, 27, true),
	(1, 30, 29, true),
	(1, 62, 61, true),
	(1, 67, 66, true),
	(1, 50, 49, true),
	(1, 51, 50, true),
	(1, 76, 75, true),
	(1, 69, 68, true),
	(1, 81, 80, true),
	(1, 79, 78, true),
	(1, 42, 41, true),
	(1, 59, 58, true),
	(1, 74, 73, true),
	(1, 6, 5, true),
	(1, 29, 28, true),
	(1, 41, 40, true),
	(1, 16, 15, true),
	(1, 54, 53, true),
	(1, 36, 35, true),
	(1, 4, 3, true),
	(1, 53, 52, true),
	(1, 23, 22, true),
	(1, 44, 43, true),
	(1, 58, 57, true),
	(1, 1, 0, true),
	(1, 49, 48, true),
	(1, 22, 21, true),
	(1, 70, 69, true),
	(1, 45, 44, true),
	(1, 60, 59, true),
	(1, 75, 74, true),
	(1, 43, 42, true),
	(1, 3, 2, true),
	(1, 61, 60, true),
	(1, 14, 13, true),
	(1, 35, 34, true),
	(1, 63, 62, true),
	(1, 9, 8, true),
	(1, 7, 6, true);
INSERT INTO public.branches VALUES
	(1, 1, 'main', '5996572358910532c52f1cc09d809302b7b04834');
INSERT INTO public.changes VALUES
	(10, 1, 'regression', 'step', 57, 65, 57, 65, NULL, 0.004494494242382933, 0.0021120414018875448, 0.7551981771759992, 0, 6.235612712113736, false, true, NULL, NULL, NULL, NULL, false, '{}', 1);
INSERT INTO public.commits VALUES
	(1, 1, 'c515c60e00118fe26f1bd6de841950cfd64de4eb', '{}', '2026-12-25 10:57:19+00', 'Wrap puts and gets'),
	(2, 1, '4acbcc5ef280a7203785c988da528284ac40cbb2', '{c515c60e00118fe26f1bd6de841950cfd64de4eb}', '2026-12-25 10:57:19+00', 'Add a README'),
	(3, 1, '08b4b127f96e6a89308e23e32e34714f2ae9f6a4', '{4acbcc5ef280a7203785c988da528284ac40cbb2}', '2026-12-25 10:57:19+00', 'Report the library''s name'),
	(4, 1, '984539c45e3c7a4233d24c99ce7991604dab77c1', '{08b4b127f96e6a89308e23e32e34714f2ae9f6a4}', '2026-12-25 10:57:19+00', 'Ignore build products'),
	(5, 1, 'c72d8e4e87a543237fb08506afdc67bca9f1ff3b', '{984539c45e3c7a4233d24c99ce7991604dab77c1}', '2026-12-25 10:57:19+00', 'Say when the heap is full'),
	(6, 1, '1b6f65b4d7430a919104ed83de8b74c0308e347f', '{c72d8e4e87a543237fb08506afdc67bca9f1ff3b}', '2026-12-25 10:57:19+00', 'Release 0.1'),
	(7, 1, 'da0c4fd864cf075c98ad364abff0b1609d2174a3', '{1b6f65b4d7430a919104ed83de8b74c0308e347f}', '2026-12-25 10:57:19+00', 'Release 0.1.6'),
	(8, 1, '8a06061193e0990a2063e6173381b55b7fb7d492', '{da0c4fd864cf075c98ad364abff0b1609d2174a3}', '2026-12-25 10:57:19+00', 'Release 0.1.7'),
	(9, 1, 'cbb0af608f916246e19d1bece59933462e67d1d7', '{8a06061193e0990a2063e6173381b55b7fb7d492}', '2026-12-25 10:57:19+00', 'Release 0.1.8'),
	(10, 1, 'ae83274ce22ad6d37ca42bd7e5f319c991d5c6ab', '{cbb0af608f916246e19d1bece59933462e67d1d7}', '2026-12-25 10:57:19+00', 'Release 0.1.9'),
	(11, 1, '6924ef0ba997f3a0048887bb035b8be57e4c679e', '{ae83274ce22ad6d37ca42bd7e5f319c991d5c6ab}', '2026-12-25 10:57:19+00', 'Release 0.1.10'),
	(12, 1, '43e9b4c7605ff39e383d8153ef66314b06ffc208', '{6924ef0ba997f3a0048887bb035b8be57e4c679e}', '2026-12-25 10:57:19+00', 'Release 0.1.11'),
	(13, 1, '5cda66ee6f5b98adfe40c26bced870bd2eeb1af5', '{43e9b4c7605ff39e383d8153ef66314b06ffc208}', '2026-12-25 10:57:20+00', 'Release 0.1.12'),
	(14, 1, 'f9789b4b3bd54224a2c953e1d0840631b6f24dbd', '{5cda66ee6f5b98adfe40c26bced870bd2eeb1af5}', '2026-12-25 10:57:20+00', 'Release 0.1.13'),
	(15, 1, '0aae9a51204b430c7bff00d758bad1384c68f429', '{f9789b4b3bd54224a2c953e1d0840631b6f24dbd}', '2026-12-25 10:57:20+00', 'Release 0.1.14'),
	(16, 1, '23684c93cc6135d126b366a8ec7e1b553e2f7172', '{0aae9a51204b430c7bff00d758bad1384c68f429}', '2026-12-25 10:57:20+00', 'Release 0.1.15'),
	(17, 1, 'e4d62296e9ea40527a7dd330a6098e5ae3256892', '{23684c93cc6135d126b366a8ec7e1b553e2f7172}', '2026-12-25 10:57:20+00', 'Release 0.1.16'),
	(18, 1, '9825f60d2bc3889e1a94420129df76884c37382a', '{e4d62296e9ea40527a7dd330a6098e5ae3256892}', '2026-12-25 10:57:20+00', 'Release 0.1.17'),
	(19, 1, '618bf69cb3ca962355d77401d6699ee27fbdcb89', '{9825f60d2bc3889e1a94420129df76884c37382a}', '2026-12-25 10:57:20+00', 'Release 0.1.18'),
	(20, 1, '615f45e1de09ddd73cdb0e92f7d03445388a19f6', '{618bf69cb3ca962355d77401d6699ee27fbdcb89}', '2026-12-25 10:57:20+00', 'Release 0.1.19'),
	(21, 1, '683bb25f82708c8ac4cc0d8da93bb0f9821df4ec', '{615f45e1de09ddd73cdb0e92f7d03445388a19f6}', '2026-12-25 10:57:20+00', 'Release 0.1.20'),
	(22, 1, 'daae6657077ad4558ba7ed3398c8127fa06b72f2', '{683bb25f82708c8ac4cc0d8da93bb0f9821df4ec}', '2026-12-25 10:57:20+00', 'Release 0.1.21'),
	(23, 1, 'd08eb0f9e5ca4d13fe8be9f10722b6c039a7817d', '{daae6657077ad4558ba7ed3398c8127fa06b72f2}', '2026-12-25 10:57:20+00', 'Release 0.1.22'),
	(24, 1, 'b809697631330f8b295c1c6c4b4325d3eb0dce02', '{d08eb0f9e5ca4d13fe8be9f10722b6c039a7817d}', '2026-12-25 10:57:20+00', 'Release 0.1.23'),
	(25, 1, '99751533166945f18cf69007279add4b1b82cf8e', '{b809697631330f8b295c1c6c4b4325d3eb0dce02}', '2026-12-25 10:57:20+00', 'Release 0.1.24'),
	(26, 1, 'f2382ddece887b14b8e43599235465bc435e497e', '{99751533166945f18cf69007279add4b1b82cf8e}', '2026-12-25 10:57:20+00', 'Release 0.1.25'),
	(27, 1, '34dd9d0fc668e6ee185c4bbb48aa9d9453b78946', '{f2382ddece887b14b8e43599235465bc435e497e}', '2026-12-25 10:57:20+00', 'Release 0.1.26'),
	(28, 1, 'ba46bde921fc0563b14171aacddca6c93fd26009', '{34dd9d0fc668e6ee185c4bbb48aa9d9453b78946}', '2026-12-25 10:57:20+00', 'Release 0.1.27'),
	(29, 1, '8e5c88da323622725a6b95a9c19dc28037330860', '{ba46bde921fc0563b14171aacddca6c93fd26009}', '2026-12-25 10:57:20+00', 'Release 0.1.28'),
	(30, 1, 'b7bf92a3d67226be7fc2d67e1cb385f0325cdf51', '{8e5c88da323622725a6b95a9c19dc28037330860}', '2026-12-25 10:57:20+00', 'Release 0.1.29'),
	(31, 1, '1ad556f05cbd2349707b8ccefff2fded38386665', '{b7bf92a3d67226be7fc2d67e1cb385f0325cdf51}', '2026-12-25 10:57:20+00', 'Release 0.1.30'),
	(32, 1, '3499878580801f902e33baa70667b24155bc72c3', '{1ad556f05cbd2349707b8ccefff2fded38386665}', '2026-12-25 10:57:20+00', 'Release 0.1.31'),
	(33, 1, '2cb1e1c8fcc88280bc977e1b6f278b106a6d9bd7', '{3499878580801f902e33baa70667b24155bc72c3}', '2026-12-25 10:57:20+00', 'Release 0.1.32'),
	(34, 1, '42cb84609289a3bf20c7844ec674154bf3f764fc', '{2cb1e1c8fcc88280bc977e1b6f278b106a6d9bd7}', '2026-12-25 10:57:20+00', 'Release 0.1.33'),
	(35, 1, '1f3a15542471b0f624bdbc7d26567dae6488e264', '{42cb84609289a3bf20c7844ec674154bf3f764fc}', '2026-12-25 10:57:20+00', 'Release 0.1.34'),
	(36, 1, '4c1a870582b3005943f2322acb18db9f254fec62', '{1f3a15542471b0f624bdbc7d26567dae6488e264}', '2026-12-25 10:57:20+00', 'Release 0.1.35'),
	(37, 1, 'b207bb69a380ead3370704e6bf2cea5bbb9b2bfc', '{4c1a870582b3005943f2322acb18db9f254fec62}', '2026-12-25 10:57:20+00', 'Release 0.1.36'),
	(38, 1, '54daccb706793ff95a22390fc74aea81314a6d06', '{b207bb69a380ead3370704e6bf2cea5bbb9b2bfc}', '2026-12-25 10:57:20+00', 'Release 0.1.37'),
	(39, 1, 'f9fdac8542e8c6764936f50b265d1411ff4e33e5', '{54daccb706793ff95a22390fc74aea81314a6d06}', '2026-12-25 10:57:20+00', 'Release 0.1.38'),
	(40, 1, 'e9bc5245ac1371ec65094e1cce7b73dccc42b101', '{f9fdac8542e8c6764936f50b265d1411ff4e33e5}', '2026-12-25 10:57:20+00', 'Release 0.1.39'),
	(41, 1, '3315c39aec56962f7c8ddc8e201162d3cfe2dc46', '{e9bc5245ac1371ec65094e1cce7b73dccc42b101}', '2026-12-25 10:57:20+00', 'Release 0.1.40'),
	(42, 1, '5aa47bc97c2d4edca630603842fb559451cb087e', '{3315c39aec56962f7c8ddc8e201162d3cfe2dc46}', '2026-12-25 10:57:20+00', 'Release 0.1.41'),
	(43, 1, 'c397a1b8a3cf5795502eab6aa3e14aa25440650c', '{5aa47bc97c2d4edca630603842fb559451cb087e}', '2026-12-25 10:57:20+00', 'Release 0.1.42'),
	(44, 1, 'ab7e1d79170e2111e3f27556128ce6a4a1e48ddd', '{c397a1b8a3cf5795502eab6aa3e14aa25440650c}', '2026-12-25 10:57:20+00', 'Release 0.1.43'),
	(45, 1, '0d291db1b1cd9816ff56f43ffa171e3b07e5900c', '{ab7e1d79170e2111e3f27556128ce6a4a1e48ddd}', '2026-12-25 10:57:20+00', 'Release 0.1.44'),
	(46, 1, '9fb3a66a0f06de57c69579f0d8fd0c422a592e7d', '{0d291db1b1cd9816ff56f43ffa171e3b07e5900c}', '2026-12-25 10:57:20+00', 'Release 0.1.45'),
	(47, 1, '6cdb349f3f88016bbdd9a9da58913c52dc6cc0c2', '{9fb3a66a0f06de57c69579f0d8fd0c422a592e7d}', '2026-12-25 10:57:20+00', 'Release 0.1.46'),
	(48, 1, '35a1fad5e2f9e4caf1683deca4f033e096f60561', '{6cdb349f3f88016bbdd9a9da58913c52dc6cc0c2}', '2026-12-25 10:57:20+00', 'Release 0.1.47'),
	(49, 1, 'a4fa60a0f8164c585ce5389b9b18d9131c2874ad', '{35a1fad5e2f9e4caf1683deca4f033e096f60561}', '2026-12-25 10:57:20+00', 'Release 0.1.48'),
	(50, 1, '547522c6f1bfea38bcf5cd56bf06eeaf797e1c80', '{a4fa60a0f8164c585ce5389b9b18d9131c2874ad}', '2026-12-25 10:57:20+00', 'Release 0.1.49'),
	(51, 1, 'f300af2a550a41f2b10cf79fe5201b5dac598453', '{547522c6f1bfea38bcf5cd56bf06eeaf797e1c80}', '2026-12-25 10:57:20+00', 'Release 0.1.50'),
	(52, 1, '1d75eb1b24c5559ae792c40ba3ef5f0ee9e0d75b', '{f300af2a550a41f2b10cf79fe5201b5dac598453}', '2026-12-25 10:57:20+00', 'Release 0.1.51'),
	(53, 1, '5215f3a66a1b01c449539e416928a56e16fb0860', '{1d75eb1b24c5559ae792c40ba3ef5f0ee9e0d75b}', '2026-12-25 10:57:20+00', 'Release 0.1.52'),
	(54, 1, 'fd024825dff54c29df1b1e917d7bcf81db773a22', '{5215f3a66a1b01c449539e416928a56e16fb0860}', '2026-12-25 10:57:20+00', 'Release 0.1.53'),
	(55, 1, '2514e247510f360f0f8fa7483a823b0cc0f5ceeb', '{fd024825dff54c29df1b1e917d7bcf81db773a22}', '2026-12-25 10:57:20+00', 'Release 0.1.54'),
	(56, 1, '5794c30b5e5ca7107386a9aed787d7c2f6ad29e0', '{2514e247510f360f0f8fa7483a823b0cc0f5ceeb}', '2026-12-25 10:57:20+00', 'Release 0.1.55'),
	(57, 1, '34e301722b3c9b9bd42f00ee7b1d8bf2073e1806', '{5794c30b5e5ca7107386a9aed787d7c2f6ad29e0}', '2026-12-25 10:57:20+00', 'Release 0.1.56'),
	(58, 1, '407afa74f856242b67a6a9a2a21d676e9fe59a52', '{34e301722b3c9b9bd42f00ee7b1d8bf2073e1806}', '2026-12-25 10:57:20+00', 'Release 0.1.57'),
	(59, 1, 'c448bf52d517154b89dfce6842efbe5190ccfe6f', '{407afa74f856242b67a6a9a2a21d676e9fe59a52}', '2026-12-25 10:57:20+00', 'Release 0.1.58'),
	(60, 1, '4a7d558ed0e0eedecfc35d61f2b41aebe2b00e7c', '{c448bf52d517154b89dfce6842efbe5190ccfe6f}', '2026-12-25 10:57:20+00', 'Release 0.1.59'),
	(61, 1, '25585859b190df9f37d50f9a2cd8eeda61db4c6e', '{4a7d558ed0e0eedecfc35d61f2b41aebe2b00e7c}', '2026-12-25 10:57:20+00', 'Release 0.1.60'),
	(62, 1, 'd5d8f0b4d9e726d1e347c163c9a40427768e1ab5', '{25585859b190df9f37d50f9a2cd8eeda61db4c6e}', '2026-12-25 10:57:20+00', 'Release 0.1.61'),
	(63, 1, '6362da9964ffec745a7d9affd3097ad9f7f67c83', '{d5d8f0b4d9e726d1e347c163c9a40427768e1ab5}', '2026-12-25 10:57:20+00', 'Release 0.1.62'),
	(64, 1, '3eea56007617cdd4e1befd0aee7eea50e753a243', '{6362da9964ffec745a7d9affd3097ad9f7f67c83}', '2026-12-25 10:57:20+00', 'Release 0.1.63'),
	(65, 1, 'e8ca053e9803c85444d1e5480fc686b59b53a2ea', '{3eea56007617cdd4e1befd0aee7eea50e753a243}', '2026-12-25 10:57:20+00', 'Release 0.1.64'),
	(66, 1, '1e89dd732a2c0b1c5bc91425b31582c3f878d590', '{e8ca053e9803c85444d1e5480fc686b59b53a2ea}', '2026-12-25 10:57:20+00', 'Release 0.1.65'),
	(67, 1, '26ea7f3fdd6ec5517e3fb54a4a6532efbb90a3d7', '{1e89dd732a2c0b1c5bc91425b31582c3f878d590}', '2026-12-25 10:57:20+00', 'Release 0.1.66'),
	(68, 1, '3e10b8c4c16dc8572549ca5fc78a743eacbc60b8', '{26ea7f3fdd6ec5517e3fb54a4a6532efbb90a3d7}', '2026-12-25 10:57:20+00', 'Release 0.1.67'),
	(69, 1, 'e5afd0fe25b80764cbd89c9f6fc207f079a42331', '{3e10b8c4c16dc8572549ca5fc78a743eacbc60b8}', '2026-12-25 10:57:20+00', 'Release 0.1.68'),
	(70, 1, '65004539a4404ec8fc3124954b4135b674295a87', '{e5afd0fe25b80764cbd89c9f6fc207f079a42331}', '2026-12-25 10:57:20+00', 'Release 0.1.69'),
	(71, 1, '567e89f444d0a5852bf599175ac5cfe56f54f023', '{65004539a4404ec8fc3124954b4135b674295a87}', '2026-12-25 10:57:20+00', 'Release 0.1.70'),
	(72, 1, 'c9fc8e4c33907f8a0f5a0a900ad1e8e6618aae12', '{567e89f444d0a5852bf599175ac5cfe56f54f023}', '2026-12-25 10:57:20+00', 'Release 0.1.71'),
	(73, 1, '42493d8ae5b4600a8d899f6383fcd61bd6f24efe', '{c9fc8e4c33907f8a0f5a0a900ad1e8e6618aae12}', '2026-12-25 10:57:20+00', 'Release 0.1.72'),
	(74, 1, 'cb829c8d8a293cfd290c3b25003d186c262d4dd1', '{42493d8ae5b4600a8d899f6383fcd61bd6f24efe}', '2026-12-25 10:57:20+00', 'Release 0.1.73'),
	(75, 1, 'e0a36f22427e1561de0717f1f8e376d04b6c290f', '{cb829c8d8a293cfd290c3b25003d186c262d4dd1}', '2026-12-25 10:57:20+00', 'Release 0.1.74'),
	(76, 1, '79b7c7f969997d89675255a1268ddcbae0855a2c', '{e0a36f22427e1561de0717f1f8e376d04b6c290f}', '2026-12-25 10:57:20+00', 'Release 0.1.75'),
	(77, 1, '6c711f40fa0936ab666d96900099c27e3c113b21', '{79b7c7f969997d89675255a1268ddcbae0855a2c}', '2026-12-25 10:57:21+00', 'Release 0.1.76'),
	(78, 1, '91d2d55dc93b8cb0f30c6dad4985cb6e9facffa6', '{6c711f40fa0936ab666d96900099c27e3c113b21}', '2026-12-25 10:57:21+00', 'Release 0.1.77'),
	(79, 1, 'd7f9762964f37da4e95b65414a37625a6244b1f5', '{91d2d55dc93b8cb0f30c6dad4985cb6e9facffa6}', '2026-12-25 10:57:21+00', 'Release 0.1.78'),
	(80, 1, '22283e5a41b6244df1149205cce0ac086d73495b', '{d7f9762964f37da4e95b65414a37625a6244b1f5}', '2026-12-25 10:57:21+00', 'Release 0.1.79'),
	(81, 1, '5996572358910532c52f1cc09d809302b7b04834', '{22283e5a41b6244df1149205cce0ac086d73495b}', '2026-12-25 10:57:21+00', 'Release 0.1.80');
INSERT INTO public.jobs VALUES
	(1, '3265ac38-009b-4569-8201-009051959757', 1, 1, '{"kind": "compare", "project": "trial-0", "machine": "this-machine", "config": "default", "head": "e8ca053e9803c85444d1e5480fc686b59b53a2ea", "base": "34e301722b3c9b9bd42f00ee7b1d8bf2073e1806", "priority": -20, "suspects": [{"series": {"benchmark": "gups", "variant": "shmem/rma", "params": {"scaling": "strong", "log2_words": 16}, "ranks": 2, "metric": "update_rate"}, "slowdown": 1.128033209181493}]}', 'this-machine', 'default', -20, NULL, '2026-12-25 10:58:05.520795+00', 'done', '2026-12-25 10:58:05.520795+00', 'agent', 300, NULL, 1, '2026-12-25 10:58:05.562461+00', '2026-12-25 10:58:12.742003+00', 'e8ca053 against 34e3017: gups shmem/rma update_rate (log2_wo', '', 0.0015467269444444443, '{"verdict": "regression", "summary": "e8ca053 against 34e3017: gups shmem/rma update_rate (log2_words=16, scaling=strong, 2 ranks) is 102.3% slower (+29.2% to +117.2%).", "base": "34e301722b3c9b9bd42f00ee7b1d8bf2073e1806", "head": "e8ca053e9803c85444d1e5480fc686b59b53a2ea", "comparisons": [{"series": {"benchmark": "gups", "variant": "shmem/rma", "params": {"scaling": "strong", "log2_words": 16}, "ranks": 2, "nodes": 1, "metric": "update_rate"}, "unit": "GUP/s", "better": "higher", "verdict": "regression", "base": 0.0035789315919480588, "head": 0.002143245954767045, "slowdown": 1.0228759223629087, "low": 0.29196145918800115, "high": 1.1720482991075274, "launches": 8, "message": null}], "good_commit": null, "bad_commit": null, "skipped": [], "run_ids": []}'),
	(2, '23e8f75b-c39c-4e01-884d-a106c7036cf6', 1, 1, '{"kind": "bisect", "project": "trial-0", "machine": "this-machine", "config": "default", "head": "e8ca053e9803c85444d1e5480fc686b59b53a2ea", "base": "34e301722b3c9b9bd42f00ee7b1d8bf2073e1806", "priority": -10, "suspects": [{"series": {"benchmark": "gups", "variant": "shmem/rma", "params": {"scaling": "strong", "log2_words": 16}, "ranks": 2, "metric": "update_rate"}, "slowdown": 1.0228759223629087}]}', 'this-machine', 'default', -10, NULL, '2026-12-25 10:58:12.742003+00', 'done', '2026-12-25 10:58:12.742003+00', 'agent', 300, NULL, 1, '2026-12-25 10:58:12.86332+00', '2026-12-25 10:58:37.002127+00', '6362da9 "Release 0.1.62" made gups shmem/rma update_rate (lo', '', 0.002386519444444444, '{"verdict": "found", "summary": "6362da9 \"Release 0.1.62\" made gups shmem/rma update_rate (log2_words=16, scaling=strong, 2 ranks) slower.", "base": "34e301722b3c9b9bd42f00ee7b1d8bf2073e1806", "head": "e8ca053e9803c85444d1e5480fc686b59b53a2ea", "comparisons": [], "good_commit": "d5d8f0b4d9e726d1e347c163c9a40427768e1ab5", "bad_commit": "6362da9964ffec745a7d9affd3097ad9f7f67c83", "skipped": [], "run_ids": []}');
INSERT INTO public.projects VALUES
	(1, 'trial-0', 'main', NULL);
INSERT INTO public.results VALUES
	(0.0012063368320083534, 0.0012063368320083534, 1, 1, 0, false, false, 'ok', '{0.0012063368320083534}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x5eb6d17d277eafd9", "wrong_words": 26, "batch": 4}}'),
	(0.0012682743024597799, 0.0012682743024597799, 1, 2, 0, false, false, 'ok', '{0.0012682743024597799}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0xc7dca55c6df1f33d", "wrong_words": 27, "batch": 4}}'),
	(0.0011626220729013823, 0.0011626220729013823, 1, 3, 0, false, false, 'ok', '{0.0011626220729013823}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x0ddef047115c0727", "wrong_words": 29, "batch": 4}}'),
	(0.004471233075599958, 0.004471233075599958, 1, 4, 0, false, false, 'ok', '{0.004471233075599958}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0xef4246ac90d6f3bd", "wrong_words": 17, "batch": 4}}'),
	(0.004517755409165907, 0.004517755409165907, 1, 5, 0, false, false, 'ok', '{0.004517755409165907}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0xf2f011208d1ec524", "wrong_words": 10, "batch": 4}}'),
	(0.004298596760940085, 0.004298596760940085, 1, 6, 0, false, false, 'ok', '{0.004298596760940085}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x4f1a11b62ceff52f", "wrong_words": 22, "batch": 4}}'),
	(0.004998073462198139, 0.004998073462198139, 1, 7, 0, false, false, 'ok', '{0.004998073462198139}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0xe365ff4ad2459ac2", "wrong_words": 31, "batch": 4}}'),
	(0.004528197019139275, 0.004528197019139275, 1, 8, 0, false, false, 'ok', '{0.004528197019139275}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x3b1dfd23f631ff57", "wrong_words": 16, "batch": 4}}'),
	(0.0021120414018875448, 0.0021120414018875448, 1, 9, 0, false, false, 'ok', '{0.0021120414018875448}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x6e266f28659e0270", "wrong_words": 27, "batch": 4}}'),
	(0.004269355512891273, 0.004269355512891273, 1, 10, 0, false, false, 'ok', '{0.004269355512891273}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x07477db3bdc3e9d7", "wrong_words": 17, "batch": 4}}'),
	(0.00369598540533034, 0.00369598540533034, 1, 11, 0, false, false, 'ok', '{0.00369598540533034}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x6d533102bfeef3b1", "wrong_words": 13, "batch": 4}}'),
	(0.002037538529034572, 0.002037538529034572, 1, 12, 0, false, false, 'ok', '{0.002037538529034572}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x4fae56bec8a4e479", "wrong_words": 30, "batch": 4}}'),
	(0.004143105556521487, 0.004143105556521487, 1, 13, 0, false, false, 'ok', '{0.004143105556521487}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x806d61d4b3c6136f", "wrong_words": 17, "batch": 4}}'),
	(0.0037006021652185354, 0.0037006021652185354, 1, 14, 0, false, false, 'ok', '{0.0037006021652185354}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x58ec95acd0879e8c", "wrong_words": 14, "batch": 4}}'),
	(0.004261505001957571, 0.004261505001957571, 1, 15, 0, false, false, 'ok', '{0.004261505001957571}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0xe98cfbffbbcec807", "wrong_words": 13, "batch": 4}}'),
	(0.004144751539026517, 0.004144751539026517, 1, 16, 0, false, false, 'ok', '{0.004144751539026517}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x4a70d49ffb3837d4", "wrong_words": 16, "batch": 4}}'),
	(0.00432523488054141, 0.00432523488054141, 1, 17, 0, false, false, 'ok', '{0.00432523488054141}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x8577eca6d2cedd87", "wrong_words": 13, "batch": 4}}'),
	(0.0039458412575477985, 0.0039458412575477985, 1, 18, 0, false, false, 'ok', '{0.0039458412575477985}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x2afc04b18cb5200a", "wrong_words": 14, "batch": 4}}'),
	(0.00420329939695673, 0.00420329939695673, 1, 19, 0, false, false, 'ok', '{0.00420329939695673}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0xadedb846370dbb97", "wrong_words": 9, "batch": 4}}'),
	(0.0019261756077366447, 0.0019261756077366447, 1, 20, 0, false, false, 'ok', '{0.0019261756077366447}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0xcdaa3c866955c4ac", "wrong_words": 13, "batch": 4}}'),
	(0.0021467176496858457, 0.0021467176496858457, 1, 21, 0, false, false, 'ok', '{0.0021467176496858457}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0xaa7027c8c8952ae6", "wrong_words": 25, "batch": 4}}'),
	(0.0037408527350204384, 0.0037408527350204384, 1, 22, 0, false, false, 'ok', '{0.0037408527350204384}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x0b4e5099df22aaf1", "wrong_words": 19, "batch": 4}}'),
	(0.004533508583428658, 0.004533508583428658, 1, 23, 0, false, false, 'ok', '{0.004533508583428658}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0xa7afa4847c7fefff", "wrong_words": 16, "batch": 4}}'),
	(0.006024953000696196, 0.006024953000696196, 1, 24, 0, false, false, 'ok', '{0.006024953000696196}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x5c9f4c78ee0b812a", "wrong_words": 32, "batch": 4}}'),
	(0.00501243557992272, 0.00501243557992272, 1, 25, 0, false, false, 'ok', '{0.00501243557992272}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x14879cd320cc70d1", "wrong_words": 12, "batch": 4}}'),
	(0.005395304028980532, 0.005395304028980532, 1, 26, 0, false, false, 'ok', '{0.005395304028980532}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x3102ae6085a4ddf8", "wrong_words": 39, "batch": 4}}'),
	(0.00464020760849668, 0.00464020760849668, 1, 27, 0, false, false, 'ok', '{0.00464020760849668}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x5198f26b2eb7905f", "wrong_words": 24, "batch": 4}}'),
	(0.005534595815845973, 0.005534595815845973, 1, 28, 0, false, false, 'ok', '{0.005534595815845973}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x99e233f37028bf4c", "wrong_words": 13, "batch": 4}}'),
	(0.004603137190099199, 0.004603137190099199, 1, 29, 0, false, false, 'ok', '{0.004603137190099199}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x17b7c35805fa59eb", "wrong_words": 12, "batch": 4}}'),
	(0.0054101848819393394, 0.0054101848819393394, 1, 30, 0, false, false, 'ok', '{0.0054101848819393394}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x659b4eb0703b7cd2", "wrong_words": 20, "batch": 4}}'),
	(0.004511084943605365, 0.004511084943605365, 1, 31, 0, false, false, 'ok', '{0.004511084943605365}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x39bb9993ef9c9f5c", "wrong_words": 28, "batch": 4}}'),
	(0.003212001995203458, 0.003212001995203458, 1, 32, 0, false, false, 'ok', '{0.003212001995203458}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0x197895cb4962cd89", "wrong_words": 24, "batch": 4}}'),
	(0.0029748948759420017, 0.0029748948759420017, 1, 33, 0, false, false, 'ok', '{0.0029748948759420017}', '{"counts": {"messages": 524288, "bytes": 4194304}, "check": {"log2_words": 16, "table_sum": "0xb56d0de43a3737d6", "wrong_words": 14, "batch": 4}}');
INSERT INTO public.runs VALUES
	(28, '1c5d4442-bf66-5f40-89fc-491ef95f0b08', 1, 1, 'this-machine', 'default', '2026-12-25 10:58:02.209516+00', '{"id": "1c5d4442-bf66-5f40-89fc-491ef95f0b08", "branch": "main", "commit": {"hash": "c515c60e00118fe26f1bd6de841950cfd64de4eb", "parents": [], "subject": "Wrap puts and gets", "committed_at": "2026-12-25T10:57:19Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:02.209516Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x46ddf51180255e220dd733be7b12970c816599aaa48d71a3202d955202fa86b9'),
	(30, 'c8b4ace7-2b15-5632-b047-863475db3870', 1, 9, 'this-machine', 'default', '2026-12-25 10:58:02.724088+00', '{"id": "c8b4ace7-2b15-5632-b047-863475db3870", "branch": "main", "commit": {"hash": "cbb0af608f916246e19d1bece59933462e67d1d7", "parents": ["8a06061193e0990a2063e6173381b55b7fb7d492"], "subject": "Release 0.1.8", "committed_at": "2026-12-25T10:57:19Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:02.724088Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x632b2c63954a3d3fb0d262d68aac986029e1549d1dfcf2cb0d5e02a4cbdfb55d'),
	(32, '1e1396b9-c275-52d6-8fcd-298586973851', 1, 65, 'this-machine', 'default', '2026-12-25 10:58:03.284203+00', '{"id": "1e1396b9-c275-52d6-8fcd-298586973851", "branch": "main", "commit": {"hash": "e8ca053e9803c85444d1e5480fc686b59b53a2ea", "parents": ["3eea56007617cdd4e1befd0aee7eea50e753a243"], "subject": "Release 0.1.64", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:03.284203Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xa2a6fd375f4b3242ceb608002be4f8ec94f233331520006e5c9f66506c313496'),
	(29, '991b1edd-d445-5f7c-8d7c-f6ba7c90baaa', 1, 33, 'this-machine', 'default', '2026-12-25 10:58:02.441012+00', '{"id": "991b1edd-d445-5f7c-8d7c-f6ba7c90baaa", "branch": "main", "commit": {"hash": "2cb1e1c8fcc88280bc977e1b6f278b106a6d9bd7", "parents": ["3499878580801f902e33baa70667b24155bc72c3"], "subject": "Release 0.1.32", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:02.441012Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x655403373b9dfccc50263cab72005d7b2e8d99f90a2cccf0c6f3a9d26ce34b9a'),
	(31, '7420822f-b0df-5fa8-bbd1-bbf15d440058', 1, 41, 'this-machine', 'default', '2026-12-25 10:58:03.008333+00', '{"id": "7420822f-b0df-5fa8-bbd1-bbf15d440058", "branch": "main", "commit": {"hash": "3315c39aec56962f7c8ddc8e201162d3cfe2dc46", "parents": ["e9bc5245ac1371ec65094e1cce7b73dccc42b101"], "subject": "Release 0.1.40", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:03.008333Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xb10414de09582aa21bb01847a6d1e1b5c36bf30e23a2edeeff654d2942a8d393'),
	(33, '20987b60-1be7-52fe-8147-c772bfab6d25', 1, 73, 'this-machine', 'default', '2026-12-25 10:58:03.56748+00', '{"id": "20987b60-1be7-52fe-8147-c772bfab6d25", "branch": "main", "commit": {"hash": "42493d8ae5b4600a8d899f6383fcd61bd6f24efe", "parents": ["c9fc8e4c33907f8a0f5a0a900ad1e8e6618aae12"], "subject": "Release 0.1.72", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:03.567480Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xbedf55bf584f3be6a6de9a224e8d5dbeb9e5978057cb291165ae161ea3e76b16'),
	(1, 'd0051b14-d438-5b3f-921c-f36d0358fd3e', 1, 81, 'this-machine', 'default', '2026-12-25 10:57:32.101348+00', '{"id": "d0051b14-d438-5b3f-921c-f36d0358fd3e", "branch": "main", "commit": {"hash": "5996572358910532c52f1cc09d809302b7b04834", "parents": ["22283e5a41b6244df1149205cce0ac086d73495b"], "subject": "Release 0.1.80", "committed_at": "2026-12-25T10:57:21Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:32.101348Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x8012c247dc9eca5235dd8fe7af2099b690c9bc37ce3976023059e4914f31b53d'),
	(2, '7e3ec0ba-537d-56f6-a0a4-6791497935d7', 1, 81, 'this-machine', 'default', '2026-12-25 10:57:32.64197+00', '{"id": "7e3ec0ba-537d-56f6-a0a4-6791497935d7", "branch": "main", "commit": {"hash": "5996572358910532c52f1cc09d809302b7b04834", "parents": ["22283e5a41b6244df1149205cce0ac086d73495b"], "subject": "Release 0.1.80", "committed_at": "2026-12-25T10:57:21Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:32.641970Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x82ce16034ee0fa64b2f6d2a11fc025bbb7e056fce0d8f974ca2fa73f1f1bfc57'),
	(3, '9cafe554-c3d6-5053-aadc-cdf34a34cd44', 1, 81, 'this-machine', 'default', '2026-12-25 10:57:33.074826+00', '{"id": "9cafe554-c3d6-5053-aadc-cdf34a34cd44", "branch": "main", "commit": {"hash": "5996572358910532c52f1cc09d809302b7b04834", "parents": ["22283e5a41b6244df1149205cce0ac086d73495b"], "subject": "Release 0.1.80", "committed_at": "2026-12-25T10:57:21Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:33.074826Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xd81cbc0a3ef73e7fcbc7447f21b9ed70e12a03d1bb894da0a437009863c65c9a'),
	(4, 'b2b1f5f9-4fe2-5698-8da9-229928c288a5', 1, 25, 'this-machine', 'default', '2026-12-25 10:57:55.005502+00', '{"id": "b2b1f5f9-4fe2-5698-8da9-229928c288a5", "branch": "main", "commit": {"hash": "99751533166945f18cf69007279add4b1b82cf8e", "parents": ["b809697631330f8b295c1c6c4b4325d3eb0dce02"], "subject": "Release 0.1.24", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:55.005502Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x94e626a390fdfbeaaeb0a1de86e13cbc3c705f385b4ae9f4c0905a43e5551833'),
	(5, '18207ba8-cb90-5e2e-be1e-586e52961521', 1, 17, 'this-machine', 'default', '2026-12-25 10:57:55.339185+00', '{"id": "18207ba8-cb90-5e2e-be1e-586e52961521", "branch": "main", "commit": {"hash": "e4d62296e9ea40527a7dd330a6098e5ae3256892", "parents": ["23684c93cc6135d126b366a8ec7e1b553e2f7172"], "subject": "Release 0.1.16", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:55.339185Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x6f2167d22fb06f5b3eab47ac82db0cf84cd2935fd86a9734fad3e7457aa6427a'),
	(6, '5557d285-78e1-52cd-a355-b3caa39d1409', 1, 57, 'this-machine', 'default', '2026-12-25 10:57:55.622958+00', '{"id": "5557d285-78e1-52cd-a355-b3caa39d1409", "branch": "main", "commit": {"hash": "34e301722b3c9b9bd42f00ee7b1d8bf2073e1806", "parents": ["5794c30b5e5ca7107386a9aed787d7c2f6ad29e0"], "subject": "Release 0.1.56", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:55.622958Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x6ba31c0466e3c2750c19447f219335d1ee546d3710000d42d59d380c6354c0ca'),
	(7, '53ecedbd-ae01-54bd-926d-1f033a9e00f1', 1, 49, 'this-machine', 'default', '2026-12-25 10:57:55.901816+00', '{"id": "53ecedbd-ae01-54bd-926d-1f033a9e00f1", "branch": "main", "commit": {"hash": "a4fa60a0f8164c585ce5389b9b18d9131c2874ad", "parents": ["35a1fad5e2f9e4caf1683deca4f033e096f60561"], "subject": "Release 0.1.48", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:55.901816Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xbdb5ccd6f02a27ea51d1e053e8fc5db3f57e76ecad9f3bcc27a146e508aec78d'),
	(8, '67476402-c29e-505d-84b4-df41534ca03d', 1, 1, 'this-machine', 'default', '2026-12-25 10:57:56.185426+00', '{"id": "67476402-c29e-505d-84b4-df41534ca03d", "branch": "main", "commit": {"hash": "c515c60e00118fe26f1bd6de841950cfd64de4eb", "parents": [], "subject": "Wrap puts and gets", "committed_at": "2026-12-25T10:57:19Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:56.185426Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x3e8cdc9c916353aa7bc2924d5fad7b6c7f350f4651e998093716f3a76d7438a1'),
	(9, '89220f58-badf-5609-ba9f-4f0a5092bc41', 1, 65, 'this-machine', 'default', '2026-12-25 10:57:56.465387+00', '{"id": "89220f58-badf-5609-ba9f-4f0a5092bc41", "branch": "main", "commit": {"hash": "e8ca053e9803c85444d1e5480fc686b59b53a2ea", "parents": ["3eea56007617cdd4e1befd0aee7eea50e753a243"], "subject": "Release 0.1.64", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:56.465387Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x05ded33e66ca81a25bc7b45825613fa11d04d5ae46e5a1f53fc911a370d63244'),
	(10, '26338527-e63c-5bb3-8ce7-486d65669f61', 1, 9, 'this-machine', 'default', '2026-12-25 10:57:56.854397+00', '{"id": "26338527-e63c-5bb3-8ce7-486d65669f61", "branch": "main", "commit": {"hash": "cbb0af608f916246e19d1bece59933462e67d1d7", "parents": ["8a06061193e0990a2063e6173381b55b7fb7d492"], "subject": "Release 0.1.8", "committed_at": "2026-12-25T10:57:19Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:56.854397Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xf6e7aea4a3f17dada0cfcc84ef0f91d69de7a49f389693d8e2c9d5c18edb9492'),
	(12, '87c3dcca-f458-51de-aaca-b6218d63bf50', 1, 73, 'this-machine', 'default', '2026-12-25 10:57:57.475663+00', '{"id": "87c3dcca-f458-51de-aaca-b6218d63bf50", "branch": "main", "commit": {"hash": "42493d8ae5b4600a8d899f6383fcd61bd6f24efe", "parents": ["c9fc8e4c33907f8a0f5a0a900ad1e8e6618aae12"], "subject": "Release 0.1.72", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:57.475663Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x8e3655a534b9e7934a1104a8aa26527d54bea0f6452494c81c8e9f47ba350df7'),
	(14, '11574119-96d7-5f3f-92f3-ccf0020bfbbc', 1, 49, 'this-machine', 'default', '2026-12-25 10:57:58.197634+00', '{"id": "11574119-96d7-5f3f-92f3-ccf0020bfbbc", "branch": "main", "commit": {"hash": "a4fa60a0f8164c585ce5389b9b18d9131c2874ad", "parents": ["35a1fad5e2f9e4caf1683deca4f033e096f60561"], "subject": "Release 0.1.48", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:58.197634Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xc5801efd7ef3de13fb9e73fce1ddee76a47d3f919bfb8d85c5eeb7a01ce340a1'),
	(16, 'f5ed5cb4-8983-514d-b56e-b0f1ac81f2f7', 1, 17, 'this-machine', 'default', '2026-12-25 10:57:58.816911+00', '{"id": "f5ed5cb4-8983-514d-b56e-b0f1ac81f2f7", "branch": "main", "commit": {"hash": "e4d62296e9ea40527a7dd330a6098e5ae3256892", "parents": ["23684c93cc6135d126b366a8ec7e1b553e2f7172"], "subject": "Release 0.1.16", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:58.816911Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xa96131ff2e4d6090f2a338de80109b3541bdad314585888b33ce049d2b40af80'),
	(18, 'c78b233f-9115-522d-b3e8-6e6e097741a2', 1, 9, 'this-machine', 'default', '2026-12-25 10:57:59.385528+00', '{"id": "c78b233f-9115-522d-b3e8-6e6e097741a2", "branch": "main", "commit": {"hash": "cbb0af608f916246e19d1bece59933462e67d1d7", "parents": ["8a06061193e0990a2063e6173381b55b7fb7d492"], "subject": "Release 0.1.8", "committed_at": "2026-12-25T10:57:19Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:59.385528Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xed166eef97a4d2d7ab392aae0158f63947880b3c4a7ad12a33c81fbec48d2c13'),
	(20, 'd6ef7eb6-7411-5ab0-9826-696327c59986', 1, 65, 'this-machine', 'default', '2026-12-25 10:57:59.956503+00', '{"id": "d6ef7eb6-7411-5ab0-9826-696327c59986", "branch": "main", "commit": {"hash": "e8ca053e9803c85444d1e5480fc686b59b53a2ea", "parents": ["3eea56007617cdd4e1befd0aee7eea50e753a243"], "subject": "Release 0.1.64", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:59.956503Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xc6db5b04008904e28725b36bd6155701ad91b2904cdc3c763ea2f1f5d03543e9'),
	(22, '803a7a25-c3e7-5934-9b44-b952814278d9', 1, 33, 'this-machine', 'default', '2026-12-25 10:58:00.674536+00', '{"id": "803a7a25-c3e7-5934-9b44-b952814278d9", "branch": "main", "commit": {"hash": "2cb1e1c8fcc88280bc977e1b6f278b106a6d9bd7", "parents": ["3499878580801f902e33baa70667b24155bc72c3"], "subject": "Release 0.1.32", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:00.674536Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x77f1f9321b5d12a0de92687a16ff8e814939adf0116a2acb4641499841a8bc53'),
	(24, '2bd7fad0-3759-50e8-b0a0-658a10cdfad5', 1, 49, 'this-machine', 'default', '2026-12-25 10:58:01.236511+00', '{"id": "2bd7fad0-3759-50e8-b0a0-658a10cdfad5", "branch": "main", "commit": {"hash": "a4fa60a0f8164c585ce5389b9b18d9131c2874ad", "parents": ["35a1fad5e2f9e4caf1683deca4f033e096f60561"], "subject": "Release 0.1.48", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:01.236511Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x389ddce45e4e3219f325282eef7609d7122bc43932c6e14d84d87fd5b5770ef6'),
	(26, '5ec94e86-d806-5926-aee5-a1f46185b2de', 1, 57, 'this-machine', 'default', '2026-12-25 10:58:01.747905+00', '{"id": "5ec94e86-d806-5926-aee5-a1f46185b2de", "branch": "main", "commit": {"hash": "34e301722b3c9b9bd42f00ee7b1d8bf2073e1806", "parents": ["5794c30b5e5ca7107386a9aed787d7c2f6ad29e0"], "subject": "Release 0.1.56", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:01.747905Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xb0addb3fd362b4429ee07dc503aaad2eca906fa15fc33b9ecc232a9ffdcca1b7'),
	(11, '5d7352a5-07f4-5e80-babc-8fd975fbbc86', 1, 33, 'this-machine', 'default', '2026-12-25 10:57:57.138103+00', '{"id": "5d7352a5-07f4-5e80-babc-8fd975fbbc86", "branch": "main", "commit": {"hash": "2cb1e1c8fcc88280bc977e1b6f278b106a6d9bd7", "parents": ["3499878580801f902e33baa70667b24155bc72c3"], "subject": "Release 0.1.32", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:57.138103Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x9323c275db0411a6155e3114d7367606ed86c6834192adfc84659dfda7c65443'),
	(13, 'bc849ce3-3da5-596c-8c88-85e85e545334', 1, 41, 'this-machine', 'default', '2026-12-25 10:57:57.861454+00', '{"id": "bc849ce3-3da5-596c-8c88-85e85e545334", "branch": "main", "commit": {"hash": "3315c39aec56962f7c8ddc8e201162d3cfe2dc46", "parents": ["e9bc5245ac1371ec65094e1cce7b73dccc42b101"], "subject": "Release 0.1.40", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:57.861454Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x034311e8bae338de81bc57ce838ad3fa500e0f97602af87c221eeb404f99b0a4'),
	(15, 'fdad26e0-e7c9-5e37-9feb-7091988e8d33', 1, 25, 'this-machine', 'default', '2026-12-25 10:57:58.531151+00', '{"id": "fdad26e0-e7c9-5e37-9feb-7091988e8d33", "branch": "main", "commit": {"hash": "99751533166945f18cf69007279add4b1b82cf8e", "parents": ["b809697631330f8b295c1c6c4b4325d3eb0dce02"], "subject": "Release 0.1.24", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:58.531151Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x42ce1d613aa19821a70207094def7797b89902b9490b3311c0d16c0bc7c2e5e5'),
	(17, 'cb46e6a6-85d7-51ef-a25b-5b5378883f8c', 1, 1, 'this-machine', 'default', '2026-12-25 10:57:59.102651+00', '{"id": "cb46e6a6-85d7-51ef-a25b-5b5378883f8c", "branch": "main", "commit": {"hash": "c515c60e00118fe26f1bd6de841950cfd64de4eb", "parents": [], "subject": "Wrap puts and gets", "committed_at": "2026-12-25T10:57:19Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:59.102651Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xbf3b3e7ddb4f27ff51d0a12da4c212c8d11972f715075d93eb471a37759275b0'),
	(19, '4f8b7133-cdc7-5bf7-adb1-1c86c5db989a', 1, 41, 'this-machine', 'default', '2026-12-25 10:57:59.672935+00', '{"id": "4f8b7133-cdc7-5bf7-adb1-1c86c5db989a", "branch": "main", "commit": {"hash": "3315c39aec56962f7c8ddc8e201162d3cfe2dc46", "parents": ["e9bc5245ac1371ec65094e1cce7b73dccc42b101"], "subject": "Release 0.1.40", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:57:59.672935Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x8b840aaff3dd9482a7e12bda56a6b4328ecb45cfc434cae4010ddce802a10e67'),
	(21, '63f84e44-dce2-5497-90c6-201214cb9413', 1, 73, 'this-machine', 'default', '2026-12-25 10:58:00.337888+00', '{"id": "63f84e44-dce2-5497-90c6-201214cb9413", "branch": "main", "commit": {"hash": "42493d8ae5b4600a8d899f6383fcd61bd6f24efe", "parents": ["c9fc8e4c33907f8a0f5a0a900ad1e8e6618aae12"], "subject": "Release 0.1.72", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:00.337888Z", "environment": {"compiler": "g++ 12.2.0"}}', '\xd7e4036a6a6feeb2ec35e2e5232ac514872870df1dbc4252a3760d3e8404c781'),
	(23, '8d0f49cc-e5bc-52ea-afe2-305bbaef4975', 1, 57, 'this-machine', 'default', '2026-12-25 10:58:00.960024+00', '{"id": "8d0f49cc-e5bc-52ea-afe2-305bbaef4975", "branch": "main", "commit": {"hash": "34e301722b3c9b9bd42f00ee7b1d8bf2073e1806", "parents": ["5794c30b5e5ca7107386a9aed787d7c2f6ad29e0"], "subject": "Release 0.1.56", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:00.960024Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x7d6bbdea6458e38a0fc905f77e1df5ef01c6e601eef46bec8d0763879eacf26a'),
	(25, '482cec60-5be0-56da-9dbb-347a9765699d', 1, 17, 'this-machine', 'default', '2026-12-25 10:58:01.466305+00', '{"id": "482cec60-5be0-56da-9dbb-347a9765699d", "branch": "main", "commit": {"hash": "e4d62296e9ea40527a7dd330a6098e5ae3256892", "parents": ["23684c93cc6135d126b366a8ec7e1b553e2f7172"], "subject": "Release 0.1.16", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:01.466305Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x5cda758111dcf47b5ee5e527a5e9ace791fde4d4540485d97aa7fa297fa17172'),
	(27, 'd882978f-3991-5b8e-8deb-e716549dbc1e', 1, 25, 'this-machine', 'default', '2026-12-25 10:58:01.978277+00', '{"id": "d882978f-3991-5b8e-8deb-e716549dbc1e", "branch": "main", "commit": {"hash": "99751533166945f18cf69007279add4b1b82cf8e", "parents": ["b809697631330f8b295c1c6c4b4325d3eb0dce02"], "subject": "Release 0.1.24", "committed_at": "2026-12-25T10:57:20Z"}, "config": "default", "context": {}, "machine": "this-machine", "project": "trial-0", "started_at": "2026-12-25T10:58:01.978277Z", "environment": {"compiler": "g++ 12.2.0"}}', '\x39aa996c2f2aaa78049d7a0650d6ee4ff6466a659864d49579e89f26c8616f64');
INSERT INTO public.series VALUES
	(1, 1, '\x13340f97cdc6dd58abc4794925e51fd9396672ed122e5aa8ae9bcf6a2b8578cb', 'this-machine', 'default', 'gups', 'shmem/rma', '{"scaling": "strong", "log2_words": 16}', 2, 1, 'update_rate', 'GUP/s', 'higher', NULL, false, NULL, NULL);
INSERT INTO public.tokens VALUES
	(1, 'admin', '\xbf90b884d5d3d90b5aa08c187008eeb11bdb0d34082fadf992a1dd357d013acf');
SELECT pg_catalog.setval('public.alert_events_id_seq', 1, false);
SELECT pg_catalog.setval('public.alerts_id_seq', 11, true);
SELECT pg_catalog.setval('public.analysis_requests_id_seq', 340, true);
SELECT pg_catalog.setval('public.branches_id_seq', 10, true);
SELECT pg_catalog.setval('public.changes_id_seq', 76, true);
SELECT pg_catalog.setval('public.commits_id_seq', 1140, true);
SELECT pg_catalog.setval('public.jobs_id_seq', 14, true);
SELECT pg_catalog.setval('public.projects_id_seq', 10, true);
SELECT pg_catalog.setval('public.runs_id_seq', 330, true);
SELECT pg_catalog.setval('public.series_id_seq', 10, true);
SELECT pg_catalog.setval('public.tokens_id_seq', 1, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alert_events
    ADD CONSTRAINT pk_alert_events PRIMARY KEY (id);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT pk_alerts PRIMARY KEY (id);
ALTER TABLE ONLY public.analysis_requests
    ADD CONSTRAINT pk_analysis_requests PRIMARY KEY (id);
ALTER TABLE ONLY public.branch_commits
    ADD CONSTRAINT pk_branch_commits PRIMARY KEY (branch_id, commit_id);
ALTER TABLE ONLY public.branches
    ADD CONSTRAINT pk_branches PRIMARY KEY (id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT pk_changes PRIMARY KEY (id);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT pk_claims PRIMARY KEY (project_id, name);
ALTER TABLE ONLY public.commits
    ADD CONSTRAINT pk_commits PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (id);
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT pk_projects PRIMARY KEY (id);
ALTER TABLE ONLY public.reserved_commits
    ADD CONSTRAINT pk_reserved_commits PRIMARY KEY (project_id, machine, config, hash);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT pk_results PRIMARY KEY (series_id, run_id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);
ALTER TABLE ONLY public.series
    ADD CONSTRAINT pk_series PRIMARY KEY (id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (id);
ALTER TABLE ONLY public.branches
    ADD CONSTRAINT uq_branches_project_id_name UNIQUE (project_id, name);
ALTER TABLE ONLY public.commits
    ADD CONSTRAINT uq_commits_project_id_hash UNIQUE (project_id, hash);
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT uq_projects_name UNIQUE (name);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT uq_runs_uuid UNIQUE (uuid);
ALTER TABLE ONLY public.series
    ADD CONSTRAINT uq_series_project_id_digest UNIQUE (project_id, digest);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT uq_tokens_digest UNIQUE (digest);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT uq_tokens_name UNIQUE (name);
CREATE INDEX ix_alert_events_alert_id ON public.alert_events USING btree (alert_id);
CREATE INDEX ix_alerts_project_id ON public.alerts USING btree (project_id);
CREATE INDEX ix_branch_commits_branch_id_position ON public.branch_commits USING btree (branch_id, "position");
CREATE INDEX ix_changes_alert_id ON public.changes USING btree (alert_id);
CREATE INDEX ix_changes_series_id ON public.changes USING btree (series_id);
CREATE INDEX ix_jobs_alert_id ON public.jobs USING btree (alert_id);
CREATE INDEX ix_jobs_project_id_state ON public.jobs USING btree (project_id, state);
CREATE INDEX ix_results_not_ok ON public.results USING btree (run_id) WHERE (status <> 'ok'::text);
CREATE INDEX ix_results_run_id ON public.results USING btree (run_id);
CREATE INDEX ix_runs_commit_id ON public.runs USING btree (commit_id);
CREATE INDEX ix_runs_project_id ON public.runs USING btree (project_id);
ALTER TABLE ONLY public.alert_events
    ADD CONSTRAINT fk_alert_events_alert_id FOREIGN KEY (alert_id) REFERENCES public.alerts(id);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT fk_alerts_bad_commit_id FOREIGN KEY (bad_commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT fk_alerts_fixed_commit_id FOREIGN KEY (fixed_commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT fk_alerts_good_commit_id FOREIGN KEY (good_commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT fk_alerts_merged_into FOREIGN KEY (merged_into) REFERENCES public.alerts(id);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT fk_alerts_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.analysis_requests
    ADD CONSTRAINT fk_analysis_requests_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.analysis_requests
    ADD CONSTRAINT fk_analysis_requests_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id);
ALTER TABLE ONLY public.branch_commits
    ADD CONSTRAINT fk_branch_commits_branch_id FOREIGN KEY (branch_id) REFERENCES public.branches(id);
ALTER TABLE ONLY public.branch_commits
    ADD CONSTRAINT fk_branch_commits_commit_id FOREIGN KEY (commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.branches
    ADD CONSTRAINT fk_branches_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_alert_id FOREIGN KEY (alert_id) REFERENCES public.alerts(id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_bad_commit_id FOREIGN KEY (bad_commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_good_commit_id FOREIGN KEY (good_commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_returned_commit_id FOREIGN KEY (returned_commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_series_id FOREIGN KEY (series_id) REFERENCES public.series(id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_surely_bad_commit_id FOREIGN KEY (surely_bad_commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_surely_good_commit_id FOREIGN KEY (surely_good_commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT fk_claims_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.commits
    ADD CONSTRAINT fk_commits_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_alert_id FOREIGN KEY (alert_id) REFERENCES public.alerts(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.reserved_commits
    ADD CONSTRAINT fk_reserved_commits_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT fk_results_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT fk_results_series_id FOREIGN KEY (series_id) REFERENCES public.series(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_commit_id FOREIGN KEY (commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.series
    ADD CONSTRAINT fk_series_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
