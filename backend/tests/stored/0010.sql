-- A database as revision 0010 stored it. Its timings are generated, and its secrets open nothing.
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
    bisection json,
    runtime_changes json DEFAULT '{}'::json NOT NULL,
    dependency_changes json DEFAULT '{}'::json NOT NULL,
    priority text DEFAULT 'normal'::text NOT NULL,
    priority_reason text DEFAULT ''::text NOT NULL,
    branch text,
    assignee text DEFAULT ''::text NOT NULL,
    explanation json
);
CREATE SEQUENCE public.alerts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.alerts_id_seq OWNED BY public.alerts.id;
CREATE TABLE public.analysis_failures (
    id bigint NOT NULL,
    project_id integer NOT NULL,
    stage text NOT NULL,
    machine text,
    config text,
    benchmark text,
    series_id integer,
    error text NOT NULL,
    failed_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE SEQUENCE public.analysis_failures_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.analysis_failures_id_seq OWNED BY public.analysis_failures.id;
CREATE TABLE public.analysis_requests (
    id bigint NOT NULL,
    project_id integer NOT NULL,
    run_id integer,
    only_grouping boolean DEFAULT false NOT NULL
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
    head text,
    is_in_order boolean DEFAULT false NOT NULL,
    shared_with integer,
    shared_length integer DEFAULT 0 NOT NULL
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
    alert_id integer,
    in_batch boolean DEFAULT false NOT NULL,
    clarity double precision DEFAULT '0'::double precision NOT NULL,
    excludes_steps boolean DEFAULT false NOT NULL,
    is_headline boolean DEFAULT false NOT NULL,
    branch text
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
CREATE TABLE public.corrections (
    id integer NOT NULL,
    project_id integer NOT NULL,
    machine text,
    kind text NOT NULL,
    details json NOT NULL,
    reason text NOT NULL,
    actor text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    undone_by text,
    undone_at timestamp with time zone
);
CREATE SEQUENCE public.corrections_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.corrections_id_seq OWNED BY public.corrections.id;
CREATE TABLE public.deliveries (
    destination_id integer NOT NULL,
    alert_id integer NOT NULL
);
CREATE TABLE public.destinations (
    id integer NOT NULL,
    project_id integer NOT NULL,
    kind text NOT NULL,
    target text NOT NULL,
    secret text,
    digest_hour integer,
    not_before timestamp with time zone NOT NULL,
    failures integer NOT NULL,
    last_error text,
    last_sent_at timestamp with time zone,
    lowest_priority text DEFAULT 'low'::text NOT NULL,
    name text DEFAULT ''::text NOT NULL
);
CREATE SEQUENCE public.destinations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.destinations_id_seq OWNED BY public.destinations.id;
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
    result json,
    reproducer bytea
);
CREATE SEQUENCE public.jobs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.jobs_id_seq OWNED BY public.jobs.id;
CREATE TABLE public.machine_notes (
    id integer NOT NULL,
    project_id integer NOT NULL,
    machine text NOT NULL,
    at timestamp with time zone NOT NULL,
    text text NOT NULL,
    actor text NOT NULL
);
CREATE SEQUENCE public.machine_notes_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.machine_notes_id_seq OWNED BY public.machine_notes.id;
CREATE TABLE public.members (
    id integer NOT NULL,
    email text NOT NULL,
    role text NOT NULL,
    project_id integer
);
CREATE SEQUENCE public.members_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.members_id_seq OWNED BY public.members.id;
CREATE TABLE public.original_results (
    value double precision,
    estimate double precision,
    series_id integer NOT NULL,
    run_id integer NOT NULL,
    "position" integer NOT NULL,
    control boolean NOT NULL,
    oversubscribed boolean NOT NULL,
    disturbed boolean NOT NULL,
    status text NOT NULL,
    samples double precision[] NOT NULL,
    details json,
    unit text NOT NULL,
    better text NOT NULL
);
CREATE TABLE public.projects (
    id integer NOT NULL,
    name text NOT NULL,
    main_branch text NOT NULL,
    pinned_commit text,
    private boolean DEFAULT false NOT NULL,
    smallest_change double precision,
    commit_url text,
    release_branches text[] DEFAULT '{}'::text[] NOT NULL,
    last_run_before_upgrade integer
);
CREATE SEQUENCE public.projects_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.projects_id_seq OWNED BY public.projects.id;
CREATE TABLE public.releases (
    project_id integer NOT NULL,
    name text NOT NULL,
    commit_id integer NOT NULL
);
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
    details json,
    disturbed boolean DEFAULT false NOT NULL
);
CREATE TABLE public.reviews (
    project_id integer NOT NULL,
    machine text NOT NULL,
    config text NOT NULL,
    benchmark text NOT NULL,
    size bigint NOT NULL,
    due_at timestamp with time zone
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
    batch uuid,
    retraction_id integer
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
    accepted_commit text,
    noise double precision,
    switches integer DEFAULT 0 NOT NULL,
    mode_ratio double precision,
    joined_to integer,
    uncorrected_better text
);
CREATE SEQUENCE public.series_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.series_id_seq OWNED BY public.series.id;
CREATE TABLE public.sign_ins (
    digest bytea NOT NULL,
    token_id integer,
    email text,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.tokens (
    id integer NOT NULL,
    name text NOT NULL,
    digest bytea NOT NULL,
    role text NOT NULL,
    project_id integer,
    machine text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone,
    revoked_at timestamp with time zone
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
ALTER TABLE ONLY public.analysis_failures ALTER COLUMN id SET DEFAULT nextval('public.analysis_failures_id_seq'::regclass);
ALTER TABLE ONLY public.analysis_requests ALTER COLUMN id SET DEFAULT nextval('public.analysis_requests_id_seq'::regclass);
ALTER TABLE ONLY public.branches ALTER COLUMN id SET DEFAULT nextval('public.branches_id_seq'::regclass);
ALTER TABLE ONLY public.changes ALTER COLUMN id SET DEFAULT nextval('public.changes_id_seq'::regclass);
ALTER TABLE ONLY public.commits ALTER COLUMN id SET DEFAULT nextval('public.commits_id_seq'::regclass);
ALTER TABLE ONLY public.corrections ALTER COLUMN id SET DEFAULT nextval('public.corrections_id_seq'::regclass);
ALTER TABLE ONLY public.destinations ALTER COLUMN id SET DEFAULT nextval('public.destinations_id_seq'::regclass);
ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);
ALTER TABLE ONLY public.machine_notes ALTER COLUMN id SET DEFAULT nextval('public.machine_notes_id_seq'::regclass);
ALTER TABLE ONLY public.members ALTER COLUMN id SET DEFAULT nextval('public.members_id_seq'::regclass);
ALTER TABLE ONLY public.projects ALTER COLUMN id SET DEFAULT nextval('public.projects_id_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);
ALTER TABLE ONLY public.series ALTER COLUMN id SET DEFAULT nextval('public.series_id_seq'::regclass);
ALTER TABLE ONLY public.tokens ALTER COLUMN id SET DEFAULT nextval('public.tokens_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0010');
INSERT INTO public.alert_events VALUES (1, 1, '2027-01-01 09:51:12.501993+00', 'admin', 'split', '{"alert": 2, "series": [2]}');
INSERT INTO public.alert_events VALUES (2, 2, '2027-01-01 09:51:12.501993+00', 'admin', 'split_from', '{"alert": 1}');
INSERT INTO public.alert_events VALUES (3, 1, '2027-01-01 09:51:13.575973+00', 'admin', 'state', '{"old": "open", "new": "acknowledged"}');
INSERT INTO public.alert_events VALUES (4, 1, '2027-01-01 09:51:13.575973+00', 'admin', 'note', '{"old": "", "new": "Kept note"}');
INSERT INTO public.alert_events VALUES (5, 1, '2027-01-01 09:51:13.575973+00', 'admin', 'assignee', '{"old": "", "new": "runtime team"}');
INSERT INTO public.alert_events VALUES (6, 1, '2027-01-01 09:51:13.695691+00', 'admin', 'comment', '{"text": "Kept comment"}');
INSERT INTO public.alerts VALUES (2, 1, '2027-01-01 09:51:12.501993+00', 'open', '', '', true, NULL, 'cluster-a', 'regression', 'runtime', 'step', 'Commit b1d5781 (“Change 10”) made halo 12% slower at 1 rank: solve_time went from 1 s to 1.12 s.', 10, 11, NULL, 1, 1, false, NULL, NULL, '{}', false, false, NULL, NULL, '{}', '{}', 'normal', '1 of the machine''s 3 series clearly moved, by 12%.', NULL, '', NULL);
INSERT INTO public.alerts VALUES (1, 1, '2027-01-01 09:51:09.074669+00', 'acknowledged', 'Kept note', '', false, NULL, 'cluster-a', 'regression', 'runtime', 'step', 'Commit b1d5781 (“Change 10”) made ft 12% slower at 1 rank: solve_time went from 1 s to 1.12 s.', 10, 11, NULL, 1, 1, false, NULL, NULL, '{}', false, false, NULL, NULL, '{}', '{}', 'normal', '1 of the machine''s 3 series clearly moved, by 12%.', NULL, 'runtime team', NULL);
INSERT INTO public.branch_commits VALUES (1, 6, 5, true);
INSERT INTO public.branch_commits VALUES (1, 10, 9, true);
INSERT INTO public.branch_commits VALUES (1, 12, 11, true);
INSERT INTO public.branch_commits VALUES (1, 1, 0, true);
INSERT INTO public.branch_commits VALUES (1, 13, 12, true);
INSERT INTO public.branch_commits VALUES (1, 15, 14, true);
INSERT INTO public.branch_commits VALUES (1, 11, 10, true);
INSERT INTO public.branch_commits VALUES (1, 17, 16, true);
INSERT INTO public.branch_commits VALUES (1, 9, 8, true);
INSERT INTO public.branch_commits VALUES (1, 2, 1, true);
INSERT INTO public.branch_commits VALUES (1, 5, 4, true);
INSERT INTO public.branch_commits VALUES (1, 7, 6, true);
INSERT INTO public.branch_commits VALUES (1, 8, 7, true);
INSERT INTO public.branch_commits VALUES (1, 4, 3, true);
INSERT INTO public.branch_commits VALUES (1, 3, 2, true);
INSERT INTO public.branch_commits VALUES (1, 14, 13, true);
INSERT INTO public.branch_commits VALUES (1, 16, 15, true);
INSERT INTO public.branch_commits VALUES (2, 6, 5, true);
INSERT INTO public.branch_commits VALUES (2, 18, 6, true);
INSERT INTO public.branches VALUES (1, 1, 'main', '1574bddb75c78a6fd2251d61e2993b5146201319', true, NULL, 0);
INSERT INTO public.branches VALUES (2, 1, 'side', '22d200f8670dbdb3e253a90eee5098477c95c23d', true, 1, 5);
INSERT INTO public.changes VALUES (10, 1, 'regression', 'step', 10, 11, 10, 11, NULL, 1.0008987356762407, 1.1184964098625332, 0.11108696010905691, 0, 26.456665583697564, false, true, NULL, NULL, NULL, NULL, false, '{}', 1, false, 53.537960352711636, false, true, NULL);
INSERT INTO public.changes VALUES (11, 2, 'regression', 'step', 10, 11, 10, 11, NULL, 1.0009478286842874, 1.1196781562601554, 0.1120939037507494, 0, 20.38753044161789, false, true, NULL, NULL, NULL, NULL, false, '{}', 2, false, 50.60293606765822, false, true, NULL);
INSERT INTO public.commits VALUES (1, 1, 'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c', '{}', '2026-01-01 00:00:00+00', 'Change 0');
INSERT INTO public.commits VALUES (2, 1, '356a192b7913b04c54574d18c28d46e6395428ab', '{b6589fc6ab0dc82cf12099d1c2d40ab994e8410c}', '2026-01-01 01:00:00+00', 'Change 1');
INSERT INTO public.commits VALUES (3, 1, 'da4b9237bacccdf19c0760cab7aec4a8359010b0', '{356a192b7913b04c54574d18c28d46e6395428ab}', '2026-01-01 02:00:00+00', 'Change 2');
INSERT INTO public.commits VALUES (4, 1, '77de68daecd823babbb58edb1c8e14d7106e83bb', '{da4b9237bacccdf19c0760cab7aec4a8359010b0}', '2026-01-01 03:00:00+00', 'Change 3');
INSERT INTO public.commits VALUES (5, 1, '1b6453892473a467d07372d45eb05abc2031647a', '{77de68daecd823babbb58edb1c8e14d7106e83bb}', '2026-01-01 04:00:00+00', 'Change 4');
INSERT INTO public.commits VALUES (6, 1, 'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4', '{1b6453892473a467d07372d45eb05abc2031647a}', '2026-01-01 05:00:00+00', 'Change 5');
INSERT INTO public.commits VALUES (7, 1, 'c1dfd96eea8cc2b62785275bca38ac261256e278', '{ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4}', '2026-01-01 06:00:00+00', 'Change 6');
INSERT INTO public.commits VALUES (8, 1, '902ba3cda1883801594b6e1b452790cc53948fda', '{c1dfd96eea8cc2b62785275bca38ac261256e278}', '2026-01-01 07:00:00+00', 'Change 7');
INSERT INTO public.commits VALUES (9, 1, 'fe5dbbcea5ce7e2988b8c69bcfdfde8904aabc1f', '{902ba3cda1883801594b6e1b452790cc53948fda}', '2026-01-01 08:00:00+00', 'Change 8');
INSERT INTO public.commits VALUES (10, 1, '0ade7c2cf97f75d009975f4d720d1fa6c19f4897', '{fe5dbbcea5ce7e2988b8c69bcfdfde8904aabc1f}', '2026-01-01 09:00:00+00', 'Change 9');
INSERT INTO public.commits VALUES (11, 1, 'b1d5781111d84f7b3fe45a0852e59758cd7a87e5', '{0ade7c2cf97f75d009975f4d720d1fa6c19f4897}', '2026-01-01 10:00:00+00', 'Change 10');
INSERT INTO public.commits VALUES (12, 1, '17ba0791499db908433b80f37c5fbc89b870084b', '{b1d5781111d84f7b3fe45a0852e59758cd7a87e5}', '2026-01-01 11:00:00+00', 'Change 11');
INSERT INTO public.commits VALUES (13, 1, '7b52009b64fd0a2a49e6d8a939753077792b0554', '{17ba0791499db908433b80f37c5fbc89b870084b}', '2026-01-01 12:00:00+00', 'Change 12');
INSERT INTO public.commits VALUES (14, 1, 'bd307a3ec329e10a2cff8fb87480823da114f8f4', '{7b52009b64fd0a2a49e6d8a939753077792b0554}', '2026-01-01 13:00:00+00', 'Change 13');
INSERT INTO public.commits VALUES (15, 1, 'fa35e192121eabf3dabf9f5ea6abdbcbc107ac3b', '{bd307a3ec329e10a2cff8fb87480823da114f8f4}', '2026-01-01 14:00:00+00', 'Change 14');
INSERT INTO public.commits VALUES (16, 1, 'f1abd670358e036c31296e66b3b66c382ac00812', '{fa35e192121eabf3dabf9f5ea6abdbcbc107ac3b}', '2026-01-01 15:00:00+00', 'Change 15');
INSERT INTO public.commits VALUES (17, 1, '1574bddb75c78a6fd2251d61e2993b5146201319', '{f1abd670358e036c31296e66b3b66c382ac00812}', '2026-01-01 16:00:00+00', 'Change 16');
INSERT INTO public.commits VALUES (18, 1, '22d200f8670dbdb3e253a90eee5098477c95c23d', '{ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4}', '2026-01-02 06:00:00+00', 'Change 30');
INSERT INTO public.corrections VALUES (1, 1, 'cluster-a', 'retraction', '{"kind": "retraction", "runs": ["f6e62b37-96f3-4b1c-8bde-4680a53c98fa"], "period": null}', 'A noisy node', 'admin', '2027-01-01 09:51:11.123595+00', NULL, NULL);
INSERT INTO public.corrections VALUES (2, 1, NULL, 'join', '{"kind": "join", "old": {"benchmark": "old_put"}, "new": {"benchmark": "put"}}', '', 'admin', '2027-01-01 09:51:11.503252+00', NULL, NULL);
INSERT INTO public.jobs VALUES (1, 'bafdc285-59db-4dbe-a4e0-e0b19158df00', 1, NULL, '{"kind": "run", "project": "stored", "machine": "cluster-a", "head": "main"}', 'cluster-a', NULL, 0, 'admin', '2027-01-01 09:51:14.267491+00', 'cancelled', '2027-01-01 09:51:14.267491+00', NULL, 0, NULL, 0, NULL, '2027-01-01 09:51:14.363873+00', 'cancelled by admin', '', 0, NULL, NULL);
INSERT INTO public.machine_notes VALUES (1, 1, 'cluster-a', '2026-01-03 12:00:00+00', 'New switch', 'admin');
INSERT INTO public.original_results VALUES (9, 9, 1, 18, 0, false, false, false, 'ok', '{9}', NULL, 's', 'lower');
INSERT INTO public.original_results VALUES (1.0003091945500628, 1.0003091945500628, 3, 1, 2, false, false, false, 'ok', '{1.0003091945500628}', NULL, 's', 'lower');
INSERT INTO public.original_results VALUES (1.0013114705809918, 1.0013114705809918, 3, 2, 2, false, false, false, 'ok', '{1.0013114705809918}', NULL, 's', 'lower');
INSERT INTO public.original_results VALUES (0.9981815224648242, 0.9981815224648242, 3, 3, 2, false, false, false, 'ok', '{0.9981815224648242}', NULL, 's', 'lower');
INSERT INTO public.original_results VALUES (0.9975149364805191, 0.9975149364805191, 3, 4, 2, false, false, false, 'ok', '{0.9975149364805191}', NULL, 's', 'lower');
INSERT INTO public.original_results VALUES (1.0001245713076075, 1.0001245713076075, 3, 5, 2, false, false, false, 'ok', '{1.0001245713076075}', NULL, 's', 'lower');
INSERT INTO public.original_results VALUES (1.003024469483485, 1.003024469483485, 3, 6, 2, false, false, false, 'ok', '{1.003024469483485}', NULL, 's', 'lower');
INSERT INTO public.original_results VALUES (0.9974749575588017, 0.9974749575588017, 3, 7, 2, false, false, false, 'ok', '{0.9974749575588017}', NULL, 's', 'lower');
INSERT INTO public.original_results VALUES (1.001129139150562, 1.001129139150562, 3, 8, 2, false, false, false, 'ok', '{1.001129139150562}', NULL, 's', 'lower');
INSERT INTO public.projects VALUES (1, 'stored', 'main', NULL, false, NULL, NULL, '{}', NULL);
INSERT INTO public.releases VALUES (1, 'v1', 4);
INSERT INTO public.results VALUES (1.0008109131592775, 1.0008109131592775, 1, 1, 0, false, false, 'ok', '{1.0008109131592775}', NULL, false);
INSERT INTO public.results VALUES (1.0030243193216903, 1.0030243193216903, 2, 1, 1, false, false, 'ok', '{1.0030243193216903}', NULL, false);
INSERT INTO public.results VALUES (1.000986558193204, 1.000986558193204, 1, 2, 0, false, false, 'ok', '{1.000986558193204}', NULL, false);
INSERT INTO public.results VALUES (1.0007940244165838, 1.0007940244165838, 2, 2, 1, false, false, 'ok', '{1.0007940244165838}', NULL, false);
INSERT INTO public.results VALUES (1.0013677833646886, 1.0013677833646886, 1, 3, 0, false, false, 'ok', '{1.0013677833646886}', NULL, false);
INSERT INTO public.results VALUES (0.9980561926177569, 0.9980561926177569, 2, 3, 1, false, false, 'ok', '{0.9980561926177569}', NULL, false);
INSERT INTO public.results VALUES (1.0032078803757205, 1.0032078803757205, 1, 4, 0, false, false, 'ok', '{1.0032078803757205}', NULL, false);
INSERT INTO public.results VALUES (0.9979723167547649, 0.9979723167547649, 2, 4, 1, false, false, 'ok', '{0.9979723167547649}', NULL, false);
INSERT INTO public.results VALUES (0.9989890356224932, 0.9989890356224932, 1, 5, 0, false, false, 'ok', '{0.9989890356224932}', NULL, false);
INSERT INTO public.results VALUES (1.002351199260363, 1.002351199260363, 2, 5, 1, false, false, 'ok', '{1.002351199260363}', NULL, false);
INSERT INTO public.results VALUES (0.9984433314374711, 0.9984433314374711, 1, 6, 0, false, false, 'ok', '{0.9984433314374711}', NULL, false);
INSERT INTO public.results VALUES (1.0023676874894631, 1.0023676874894631, 2, 6, 1, false, false, 'ok', '{1.0023676874894631}', NULL, false);
INSERT INTO public.results VALUES (1.0006875012484597, 1.0006875012484597, 1, 7, 0, false, false, 'ok', '{1.0006875012484597}', NULL, false);
INSERT INTO public.results VALUES (0.9999819419987187, 0.9999819419987187, 2, 7, 1, false, false, 'ok', '{0.9999819419987187}', NULL, false);
INSERT INTO public.results VALUES (0.9968914392433295, 0.9968914392433295, 1, 8, 0, false, false, 'ok', '{0.9968914392433295}', NULL, false);
INSERT INTO public.results VALUES (1.0010995772568074, 1.0010995772568074, 2, 8, 1, false, false, 'ok', '{1.0010995772568074}', NULL, false);
INSERT INTO public.results VALUES (1.0013967353340887, 1.0013967353340887, 1, 9, 0, false, false, 'ok', '{1.0013967353340887}', NULL, false);
INSERT INTO public.results VALUES (1.0007960801117677, 1.0007960801117677, 2, 9, 1, false, false, 'ok', '{1.0007960801117677}', NULL, false);
INSERT INTO public.results VALUES (1.0010644085671452, 1.0010644085671452, 1, 10, 0, false, false, 'ok', '{1.0010644085671452}', NULL, false);
INSERT INTO public.results VALUES (1.001337948829764, 1.001337948829764, 2, 10, 1, false, false, 'ok', '{1.001337948829764}', NULL, false);
INSERT INTO public.results VALUES (1.120647807482864, 1.120647807482864, 1, 11, 0, false, false, 'ok', '{1.120647807482864}', NULL, false);
INSERT INTO public.results VALUES (1.1189336349382573, 1.1189336349382573, 2, 11, 1, false, false, 'ok', '{1.1189336349382573}', NULL, false);
INSERT INTO public.results VALUES (1.1164818645230743, 1.1164818645230743, 1, 12, 0, false, false, 'ok', '{1.1164818645230743}', NULL, false);
INSERT INTO public.results VALUES (1.118914766441436, 1.118914766441436, 2, 12, 1, false, false, 'ok', '{1.118914766441436}', NULL, false);
INSERT INTO public.results VALUES (1.1210133181145308, 1.1210133181145308, 1, 13, 0, false, false, 'ok', '{1.1210133181145308}', NULL, false);
INSERT INTO public.results VALUES (1.121557508430959, 1.121557508430959, 2, 13, 1, false, false, 'ok', '{1.121557508430959}', NULL, false);
INSERT INTO public.results VALUES (1.1183873804614202, 1.1183873804614202, 1, 14, 0, false, false, 'ok', '{1.1183873804614202}', NULL, false);
INSERT INTO public.results VALUES (1.1204226775820536, 1.1204226775820536, 2, 14, 1, false, false, 'ok', '{1.1204226775820536}', NULL, false);
INSERT INTO public.results VALUES (1.118605439263646, 1.118605439263646, 1, 15, 0, false, false, 'ok', '{1.118605439263646}', NULL, false);
INSERT INTO public.results VALUES (1.118601396286862, 1.118601396286862, 2, 15, 1, false, false, 'ok', '{1.118601396286862}', NULL, false);
INSERT INTO public.results VALUES (1.1176372156538847, 1.1176372156538847, 1, 16, 0, false, false, 'ok', '{1.1176372156538847}', NULL, false);
INSERT INTO public.results VALUES (1.1232710426225319, 1.1232710426225319, 2, 16, 1, false, false, 'ok', '{1.1232710426225319}', NULL, false);
INSERT INTO public.results VALUES (1, 1, 1, 17, 0, false, false, 'ok', '{1}', NULL, false);
INSERT INTO public.results VALUES (0.9998638429855081, 0.9998638429855081, 4, 9, 2, false, false, 'ok', '{0.9998638429855081}', NULL, false);
INSERT INTO public.results VALUES (0.9968285646582539, 0.9968285646582539, 4, 10, 2, false, false, 'ok', '{0.9968285646582539}', NULL, false);
INSERT INTO public.results VALUES (0.99956041843559, 0.99956041843559, 4, 11, 2, false, false, 'ok', '{0.99956041843559}', NULL, false);
INSERT INTO public.results VALUES (1.0023135219686665, 1.0023135219686665, 4, 12, 2, false, false, 'ok', '{1.0023135219686665}', NULL, false);
INSERT INTO public.results VALUES (1.0027241575198975, 1.0027241575198975, 4, 13, 2, false, false, 'ok', '{1.0027241575198975}', NULL, false);
INSERT INTO public.results VALUES (0.9997858392483113, 0.9997858392483113, 4, 14, 2, false, false, 'ok', '{0.9997858392483113}', NULL, false);
INSERT INTO public.results VALUES (1.0053176824066692, 1.0053176824066692, 4, 15, 2, false, false, 'ok', '{1.0053176824066692}', NULL, false);
INSERT INTO public.results VALUES (0.9991451023082302, 0.9991451023082302, 4, 16, 2, false, false, 'ok', '{0.9991451023082302}', NULL, false);
INSERT INTO public.results VALUES (1.0003091945500628, 1.0003091945500628, 4, 1, 2, false, false, 'ok', '{1.0003091945500628}', NULL, false);
INSERT INTO public.results VALUES (1.0013114705809918, 1.0013114705809918, 4, 2, 2, false, false, 'ok', '{1.0013114705809918}', NULL, false);
INSERT INTO public.results VALUES (0.9981815224648242, 0.9981815224648242, 4, 3, 2, false, false, 'ok', '{0.9981815224648242}', NULL, false);
INSERT INTO public.results VALUES (0.9975149364805191, 0.9975149364805191, 4, 4, 2, false, false, 'ok', '{0.9975149364805191}', NULL, false);
INSERT INTO public.results VALUES (1.0001245713076075, 1.0001245713076075, 4, 5, 2, false, false, 'ok', '{1.0001245713076075}', NULL, false);
INSERT INTO public.results VALUES (1.003024469483485, 1.003024469483485, 4, 6, 2, false, false, 'ok', '{1.003024469483485}', NULL, false);
INSERT INTO public.results VALUES (0.9974749575588017, 0.9974749575588017, 4, 7, 2, false, false, 'ok', '{0.9974749575588017}', NULL, false);
INSERT INTO public.results VALUES (1.001129139150562, 1.001129139150562, 4, 8, 2, false, false, 'ok', '{1.001129139150562}', NULL, false);
INSERT INTO public.runs VALUES (1, 'bb7a9822-9bf9-4cbf-bc1d-50f8cc6e2653', 1, 1, 'cluster-a', 'default', '2026-01-01 00:00:00+00', '{"id": "bb7a9822-9bf9-4cbf-bc1d-50f8cc6e2653", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "b6589fc6ab0dc82cf12099d1c2d40ab994e8410c", "parents": [], "committed_at": "2026-01-01T00:00:00Z", "subject": "Change 0"}, "started_at": "2026-01-01T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (2, '37e3fe84-6ac9-49f1-9ca4-4e7fe83cb764', 1, 2, 'cluster-a', 'default', '2026-01-02 00:00:00+00', '{"id": "37e3fe84-6ac9-49f1-9ca4-4e7fe83cb764", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "356a192b7913b04c54574d18c28d46e6395428ab", "parents": ["b6589fc6ab0dc82cf12099d1c2d40ab994e8410c"], "committed_at": "2026-01-01T01:00:00Z", "subject": "Change 1"}, "started_at": "2026-01-02T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (3, 'e2b591d9-875f-4188-89b6-dfb6bcc334e3', 1, 3, 'cluster-a', 'default', '2026-01-03 00:00:00+00', '{"id": "e2b591d9-875f-4188-89b6-dfb6bcc334e3", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "parents": ["356a192b7913b04c54574d18c28d46e6395428ab"], "committed_at": "2026-01-01T02:00:00Z", "subject": "Change 2"}, "started_at": "2026-01-03T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (4, '31ac966d-0c3a-4ff6-bd8a-bfd7fc95eb34', 1, 4, 'cluster-a', 'default', '2026-01-04 00:00:00+00', '{"id": "31ac966d-0c3a-4ff6-bd8a-bfd7fc95eb34", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "77de68daecd823babbb58edb1c8e14d7106e83bb", "parents": ["da4b9237bacccdf19c0760cab7aec4a8359010b0"], "committed_at": "2026-01-01T03:00:00Z", "subject": "Change 3"}, "started_at": "2026-01-04T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (5, 'b5f772ee-53b7-40e8-8a74-9c7b1c563fb2', 1, 5, 'cluster-a', 'default', '2026-01-05 00:00:00+00', '{"id": "b5f772ee-53b7-40e8-8a74-9c7b1c563fb2", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "1b6453892473a467d07372d45eb05abc2031647a", "parents": ["77de68daecd823babbb58edb1c8e14d7106e83bb"], "committed_at": "2026-01-01T04:00:00Z", "subject": "Change 4"}, "started_at": "2026-01-05T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (6, '1cd6555f-0d3f-4db2-80b8-f01874a12c14', 1, 6, 'cluster-a', 'default', '2026-01-06 00:00:00+00', '{"id": "1cd6555f-0d3f-4db2-80b8-f01874a12c14", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "parents": ["1b6453892473a467d07372d45eb05abc2031647a"], "committed_at": "2026-01-01T05:00:00Z", "subject": "Change 5"}, "started_at": "2026-01-06T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (7, '36242717-5188-4b06-9c11-d33299b98ef4', 1, 7, 'cluster-a', 'default', '2026-01-07 00:00:00+00', '{"id": "36242717-5188-4b06-9c11-d33299b98ef4", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "c1dfd96eea8cc2b62785275bca38ac261256e278", "parents": ["ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4"], "committed_at": "2026-01-01T06:00:00Z", "subject": "Change 6"}, "started_at": "2026-01-07T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (8, 'bb949e71-ae2f-46b8-a0d2-33e1b9da01df', 1, 8, 'cluster-a', 'default', '2026-01-08 00:00:00+00', '{"id": "bb949e71-ae2f-46b8-a0d2-33e1b9da01df", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "902ba3cda1883801594b6e1b452790cc53948fda", "parents": ["c1dfd96eea8cc2b62785275bca38ac261256e278"], "committed_at": "2026-01-01T07:00:00Z", "subject": "Change 7"}, "started_at": "2026-01-08T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (9, '45cbb0b4-8052-498d-99b6-7200c5a9f981', 1, 9, 'cluster-a', 'default', '2026-01-09 00:00:00+00', '{"id": "45cbb0b4-8052-498d-99b6-7200c5a9f981", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "fe5dbbcea5ce7e2988b8c69bcfdfde8904aabc1f", "parents": ["902ba3cda1883801594b6e1b452790cc53948fda"], "committed_at": "2026-01-01T08:00:00Z", "subject": "Change 8"}, "started_at": "2026-01-09T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (10, '19d656a4-c80a-4285-beb6-ff9cc7e824a5', 1, 10, 'cluster-a', 'default', '2026-01-10 00:00:00+00', '{"id": "19d656a4-c80a-4285-beb6-ff9cc7e824a5", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "0ade7c2cf97f75d009975f4d720d1fa6c19f4897", "parents": ["fe5dbbcea5ce7e2988b8c69bcfdfde8904aabc1f"], "committed_at": "2026-01-01T09:00:00Z", "subject": "Change 9"}, "started_at": "2026-01-10T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (11, '461e3782-b294-4a8f-bac8-96449f681d43', 1, 11, 'cluster-a', 'default', '2026-01-11 00:00:00+00', '{"id": "461e3782-b294-4a8f-bac8-96449f681d43", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "b1d5781111d84f7b3fe45a0852e59758cd7a87e5", "parents": ["0ade7c2cf97f75d009975f4d720d1fa6c19f4897"], "committed_at": "2026-01-01T10:00:00Z", "subject": "Change 10"}, "started_at": "2026-01-11T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (12, 'fd01ba39-6175-4f71-9c0d-df723a315bea', 1, 12, 'cluster-a', 'default', '2026-01-12 00:00:00+00', '{"id": "fd01ba39-6175-4f71-9c0d-df723a315bea", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "17ba0791499db908433b80f37c5fbc89b870084b", "parents": ["b1d5781111d84f7b3fe45a0852e59758cd7a87e5"], "committed_at": "2026-01-01T11:00:00Z", "subject": "Change 11"}, "started_at": "2026-01-12T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (13, 'db597dca-ea4e-4401-bf31-8f22368fa8b2', 1, 13, 'cluster-a', 'default', '2026-01-13 00:00:00+00', '{"id": "db597dca-ea4e-4401-bf31-8f22368fa8b2", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "7b52009b64fd0a2a49e6d8a939753077792b0554", "parents": ["17ba0791499db908433b80f37c5fbc89b870084b"], "committed_at": "2026-01-01T12:00:00Z", "subject": "Change 12"}, "started_at": "2026-01-13T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (14, '30485f18-e07e-4f28-941f-ab9eed202328', 1, 14, 'cluster-a', 'default', '2026-01-14 00:00:00+00', '{"id": "30485f18-e07e-4f28-941f-ab9eed202328", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "bd307a3ec329e10a2cff8fb87480823da114f8f4", "parents": ["7b52009b64fd0a2a49e6d8a939753077792b0554"], "committed_at": "2026-01-01T13:00:00Z", "subject": "Change 13"}, "started_at": "2026-01-14T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (15, '91c6d90a-b401-4770-9040-0242e630bc6f', 1, 15, 'cluster-a', 'default', '2026-01-15 00:00:00+00', '{"id": "91c6d90a-b401-4770-9040-0242e630bc6f", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "fa35e192121eabf3dabf9f5ea6abdbcbc107ac3b", "parents": ["bd307a3ec329e10a2cff8fb87480823da114f8f4"], "committed_at": "2026-01-01T14:00:00Z", "subject": "Change 14"}, "started_at": "2026-01-15T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (16, '68801448-c3ec-4dfd-8be8-e649e2f264e6', 1, 16, 'cluster-a', 'default', '2026-01-16 00:00:00+00', '{"id": "68801448-c3ec-4dfd-8be8-e649e2f264e6", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "f1abd670358e036c31296e66b3b66c382ac00812", "parents": ["fa35e192121eabf3dabf9f5ea6abdbcbc107ac3b"], "committed_at": "2026-01-01T15:00:00Z", "subject": "Change 15"}, "started_at": "2026-01-16T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (17, '58e40219-c1c2-4885-bde3-9c99005589c4', 1, 18, 'cluster-a', 'default', '2026-01-01 00:00:00+00', '{"id": "58e40219-c1c2-4885-bde3-9c99005589c4", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "side", "commit": {"hash": "22d200f8670dbdb3e253a90eee5098477c95c23d", "parents": ["ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4"], "committed_at": "2026-01-02T06:00:00Z", "subject": "Change 30"}, "started_at": "2026-01-01T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, NULL);
INSERT INTO public.runs VALUES (18, 'f6e62b37-96f3-4b1c-8bde-4680a53c98fa', 1, 5, 'cluster-a', 'default', '2026-01-05 00:00:00+00', '{"id": "f6e62b37-96f3-4b1c-8bde-4680a53c98fa", "project": "stored", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "1b6453892473a467d07372d45eb05abc2031647a", "parents": ["77de68daecd823babbb58edb1c8e14d7106e83bb"], "committed_at": "2026-01-01T04:00:00Z", "subject": "Change 4"}, "started_at": "2026-01-05T00:00:00Z", "environment": {}, "context": {}, "runtime": {}, "dependencies": {}, "batch": null}', NULL, 1);
INSERT INTO public.series VALUES (2, 1, '\xbd8fdb3fff220a2b95818ba0a707d58000c99c45a54d742f0e9e5141f5e37a2a', 'cluster-a', 'default', 'halo', 'default', '{}', 1, 1, 'solve_time', 's', 'lower', NULL, false, NULL, NULL, 0.0022, 0, NULL, NULL, NULL);
INSERT INTO public.series VALUES (4, 1, '\x2ebf7ae16a83c1f173ebf693acb402ed197c4cf9bcea8e81cb948d85ed230904', 'cluster-a', 'default', 'put', 'default', '{}', 1, 1, 'solve_time', 's', 'lower', NULL, false, NULL, NULL, 0.0026, 0, NULL, NULL, NULL);
INSERT INTO public.series VALUES (3, 1, '\xa08dd9f8ef85fb96995bcde391c74982c7aa9ecefba3f51c02eccefaa4be3a36', 'cluster-a', 'default', 'old_put', 'default', '{}', 1, 1, 'solve_time', 's', 'lower', NULL, false, NULL, NULL, 0.0025, 0, NULL, 4, NULL);
INSERT INTO public.series VALUES (1, 1, '\x2cf8e8235f3535d1cff5dc9d422909bce7de82bde40ae67487115d3dbdeddedd', 'cluster-a', 'default', 'ft', 'default', '{}', 1, 1, 'solve_time', 's', 'lower', 0.05, false, NULL, NULL, 0.0021, 0, NULL, NULL, NULL);
INSERT INTO public.tokens VALUES (1, 'admin', '\x2c48bd33215af38bccb286133f3645b9f491ebce965c9e9cb86fc4415c3f8da7', 'admin', NULL, NULL, '2027-01-01 09:50:51.359694+00', NULL, NULL);
SELECT pg_catalog.setval('public.alert_events_id_seq', 6, true);
SELECT pg_catalog.setval('public.alerts_id_seq', 2, true);
SELECT pg_catalog.setval('public.analysis_failures_id_seq', 1, false);
SELECT pg_catalog.setval('public.analysis_requests_id_seq', 22, true);
SELECT pg_catalog.setval('public.branches_id_seq', 2, true);
SELECT pg_catalog.setval('public.changes_id_seq', 11, true);
SELECT pg_catalog.setval('public.commits_id_seq', 18, true);
SELECT pg_catalog.setval('public.corrections_id_seq', 2, true);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, false);
SELECT pg_catalog.setval('public.jobs_id_seq', 1, true);
SELECT pg_catalog.setval('public.machine_notes_id_seq', 1, true);
SELECT pg_catalog.setval('public.members_id_seq', 1, false);
SELECT pg_catalog.setval('public.projects_id_seq', 1, true);
SELECT pg_catalog.setval('public.runs_id_seq', 18, true);
SELECT pg_catalog.setval('public.series_id_seq', 4, true);
SELECT pg_catalog.setval('public.tokens_id_seq', 1, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alert_events
    ADD CONSTRAINT pk_alert_events PRIMARY KEY (id);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT pk_alerts PRIMARY KEY (id);
ALTER TABLE ONLY public.analysis_failures
    ADD CONSTRAINT pk_analysis_failures PRIMARY KEY (id);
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
ALTER TABLE ONLY public.corrections
    ADD CONSTRAINT pk_corrections PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (destination_id, alert_id);
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT pk_destinations PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (id);
ALTER TABLE ONLY public.machine_notes
    ADD CONSTRAINT pk_machine_notes PRIMARY KEY (id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT pk_members PRIMARY KEY (id);
ALTER TABLE ONLY public.original_results
    ADD CONSTRAINT pk_original_results PRIMARY KEY (run_id, "position");
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT pk_projects PRIMARY KEY (id);
ALTER TABLE ONLY public.releases
    ADD CONSTRAINT pk_releases PRIMARY KEY (project_id, name);
ALTER TABLE ONLY public.reserved_commits
    ADD CONSTRAINT pk_reserved_commits PRIMARY KEY (project_id, machine, config, hash);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT pk_results PRIMARY KEY (series_id, run_id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT pk_reviews PRIMARY KEY (project_id, machine, config, benchmark);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);
ALTER TABLE ONLY public.series
    ADD CONSTRAINT pk_series PRIMARY KEY (id);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT pk_sign_ins PRIMARY KEY (digest);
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
CREATE INDEX ix_alert_events_alert_id ON public.alert_events USING btree (alert_id);
CREATE INDEX ix_alerts_project_id ON public.alerts USING btree (project_id);
CREATE INDEX ix_branch_commits_branch_id_position ON public.branch_commits USING btree (branch_id, "position");
CREATE INDEX ix_changes_alert_id ON public.changes USING btree (alert_id);
CREATE INDEX ix_changes_series_id ON public.changes USING btree (series_id);
CREATE INDEX ix_commits_first_parent ON public.commits USING btree ((parents[1]));
CREATE INDEX ix_corrections_project_id ON public.corrections USING btree (project_id);
CREATE INDEX ix_jobs_alert_id ON public.jobs USING btree (alert_id);
CREATE INDEX ix_jobs_project_id_state ON public.jobs USING btree (project_id, state);
CREATE INDEX ix_machine_notes_project_id ON public.machine_notes USING btree (project_id);
CREATE INDEX ix_members_email ON public.members USING btree (email);
CREATE INDEX ix_original_results_series_id ON public.original_results USING btree (series_id);
CREATE INDEX ix_releases_commit_id ON public.releases USING btree (commit_id);
CREATE INDEX ix_results_not_ok ON public.results USING btree (run_id) WHERE (status <> 'ok'::text);
CREATE INDEX ix_results_run_id ON public.results USING btree (run_id);
CREATE INDEX ix_runs_commit_id ON public.runs USING btree (commit_id);
CREATE INDEX ix_runs_project_id ON public.runs USING btree (project_id);
CREATE INDEX ix_runs_retraction_id ON public.runs USING btree (retraction_id);
CREATE INDEX ix_series_joined_to ON public.series USING btree (joined_to);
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
ALTER TABLE ONLY public.analysis_failures
    ADD CONSTRAINT fk_analysis_failures_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.analysis_failures
    ADD CONSTRAINT fk_analysis_failures_series_id FOREIGN KEY (series_id) REFERENCES public.series(id);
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
ALTER TABLE ONLY public.branches
    ADD CONSTRAINT fk_branches_shared_with FOREIGN KEY (shared_with) REFERENCES public.branches(id);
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
ALTER TABLE ONLY public.corrections
    ADD CONSTRAINT fk_corrections_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT fk_deliveries_alert_id FOREIGN KEY (alert_id) REFERENCES public.alerts(id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT fk_deliveries_destination_id FOREIGN KEY (destination_id) REFERENCES public.destinations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT fk_destinations_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_alert_id FOREIGN KEY (alert_id) REFERENCES public.alerts(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.machine_notes
    ADD CONSTRAINT fk_machine_notes_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.releases
    ADD CONSTRAINT fk_releases_commit_id FOREIGN KEY (commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.releases
    ADD CONSTRAINT fk_releases_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.reserved_commits
    ADD CONSTRAINT fk_reserved_commits_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT fk_reviews_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_commit_id FOREIGN KEY (commit_id) REFERENCES public.commits(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_retraction_id FOREIGN KEY (retraction_id) REFERENCES public.corrections(id);
ALTER TABLE ONLY public.series
    ADD CONSTRAINT fk_series_joined_to FOREIGN KEY (joined_to) REFERENCES public.series(id);
ALTER TABLE ONLY public.series
    ADD CONSTRAINT fk_series_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT fk_sign_ins_token_id FOREIGN KEY (token_id) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT fk_tokens_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
