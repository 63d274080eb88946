-- A database as revision 0004 stored it. Its timings are generated, and its secrets open nothing.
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
    last_sent_at timestamp with time zone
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
CREATE TABLE public.projects (
    id integer NOT NULL,
    name text NOT NULL,
    main_branch text NOT NULL,
    pinned_commit text,
    private boolean DEFAULT false NOT NULL,
    smallest_change double precision,
    commit_url text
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
    details json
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
    header json NOT NULL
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
    noise double precision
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
ALTER TABLE ONLY public.analysis_requests ALTER COLUMN id SET DEFAULT nextval('public.analysis_requests_id_seq'::regclass);
ALTER TABLE ONLY public.branches ALTER COLUMN id SET DEFAULT nextval('public.branches_id_seq'::regclass);
ALTER TABLE ONLY public.changes ALTER COLUMN id SET DEFAULT nextval('public.changes_id_seq'::regclass);
ALTER TABLE ONLY public.commits ALTER COLUMN id SET DEFAULT nextval('public.commits_id_seq'::regclass);
ALTER TABLE ONLY public.destinations ALTER COLUMN id SET DEFAULT nextval('public.destinations_id_seq'::regclass);
ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);
ALTER TABLE ONLY public.members ALTER COLUMN id SET DEFAULT nextval('public.members_id_seq'::regclass);
ALTER TABLE ONLY public.projects ALTER COLUMN id SET DEFAULT nextval('public.projects_id_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);
ALTER TABLE ONLY public.series ALTER COLUMN id SET DEFAULT nextval('public.series_id_seq'::regclass);
ALTER TABLE ONLY public.tokens ALTER COLUMN id SET DEFAULT nextval('public.tokens_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES
	('0004');
INSERT INTO public.alert_events VALUES
	(1, 1, '2026-12-26 11:25:07.165068+00', 'admin', 'state', '{"old": "open", "new": "acknowledged"}'),
	(2, 1, '2026-12-26 11:25:07.165068+00', 'admin', 'note', '{"old": "", "new": "Kept note"}'),
	(3, 1, '2026-12-26 11:25:07.165068+00', 'admin', 'ticket', '{"old": "", "new": "https://example.org/tickets/7"}'),
	(4, 1, '2026-12-26 11:25:07.272438+00', 'admin', 'split', '{"alert": 2, "series": [2]}'),
	(5, 2, '2026-12-26 11:25:07.272438+00', 'admin', 'split_from', '{"alert": 1}'),
	(6, 2, '2026-12-26 11:25:07.46102+00', 'admin', 'state', '{"old": "acknowledged", "new": "expected"}'),
	(7, 2, '2026-12-26 11:25:07.46102+00', 'admin', 'note', '{"old": "Kept note", "new": "Larger boxes"}');
INSERT INTO public.alerts VALUES
	(1, 1, '2026-12-26 11:25:06.325453+00', 'acknowledged', 'Kept note', 'https://example.org/tickets/7', false, NULL, 'cluster-a', 'regression', 'runtime', 'step', 'Commit b1d5781 (“Change 10”) made minigmg 12% slower at 1 rank: solve_time (box=32) went from 1 s to 1.12 s.', 10, 11, NULL, 1, 1, false, NULL, NULL, '{}', false, false, NULL, NULL),
	(2, 1, '2026-12-26 11:25:07.272438+00', 'expected', 'Larger boxes', 'https://example.org/tickets/7', true, NULL, 'cluster-a', 'regression', 'runtime', 'step', 'Commit b1d5781 (“Change 10”) made minigmg 12% slower at 1 rank: solve_time (box=64) went from 1 s to 1.12 s.', 10, 11, NULL, 1, 1, false, NULL, NULL, '{}', false, false, NULL, NULL);
INSERT INTO public.branch_commits VALUES
	(1, 1, 0, false),
	(1, 2, 1, false),
	(1, 3, 2, false),
	(1, 4, 3, false),
	(1, 5, 4, false),
	(1, 6, 5, false),
	(1, 7, 6, false),
	(1, 8, 7, false),
	(1, 9, 8, false),
	(1, 10, 9, false),
	(1, 11, 10, false),
	(1, 12, 11, false),
	(1, 13, 12, false),
	(1, 14, 13, false),
	(1, 15, 14, false),
	(1, 16, 15, false);
INSERT INTO public.branches VALUES
	(1, 1, 'main', NULL);
INSERT INTO public.changes VALUES
	(9, 1, 'regression', 'step', 10, 11, 10, 11, NULL, 0.9997689334068526, 1.1202978296530373, 0.11382566258293876, 0, 24.185128311858456, false, true, NULL, NULL, NULL, NULL, false, '{}', 1),
	(10, 2, 'regression', 'step', 10, 11, 10, 11, NULL, 1.0003452789810738, 1.121310627200705, 0.11415298462508766, 0, 28.15151612384905, false, true, NULL, NULL, NULL, NULL, false, '{}', 2);
INSERT INTO public.claims VALUES
	(1, 'fine-near-bulk', '{"name": "fine-near-bulk", "description": "", "benchmark": "halo", "subject": "upcxx/fine", "reference": "upcxx/bulk", "at_least": 0.5, "metrics": [], "params": {}}');
INSERT INTO public.commits VALUES
	(1, 1, 'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c', '{}', '2026-01-01 00:00:00+00', 'Change 0'),
	(2, 1, '356a192b7913b04c54574d18c28d46e6395428ab', '{b6589fc6ab0dc82cf12099d1c2d40ab994e8410c}', '2026-01-01 01:00:00+00', 'Change 1'),
	(3, 1, 'da4b9237bacccdf19c0760cab7aec4a8359010b0', '{356a192b7913b04c54574d18c28d46e6395428ab}', '2026-01-01 02:00:00+00', 'Change 2'),
	(4, 1, '77de68daecd823babbb58edb1c8e14d7106e83bb', '{da4b9237bacccdf19c0760cab7aec4a8359010b0}', '2026-01-01 03:00:00+00', 'Change 3'),
	(5, 1, '1b6453892473a467d07372d45eb05abc2031647a', '{77de68daecd823babbb58edb1c8e14d7106e83bb}', '2026-01-01 04:00:00+00', 'Change 4'),
	(6, 1, 'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4', '{1b6453892473a467d07372d45eb05abc2031647a}', '2026-01-01 05:00:00+00', 'Change 5'),
	(7, 1, 'c1dfd96eea8cc2b62785275bca38ac261256e278', '{ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4}', '2026-01-01 06:00:00+00', 'Change 6'),
	(8, 1, '902ba3cda1883801594b6e1b452790cc53948fda', '{c1dfd96eea8cc2b62785275bca38ac261256e278}', '2026-01-01 07:00:00+00', 'Change 7'),
	(9, 1, 'fe5dbbcea5ce7e2988b8c69bcfdfde8904aabc1f', '{902ba3cda1883801594b6e1b452790cc53948fda}', '2026-01-01 08:00:00+00', 'Change 8'),
	(10, 1, '0ade7c2cf97f75d009975f4d720d1fa6c19f4897', '{fe5dbbcea5ce7e2988b8c69bcfdfde8904aabc1f}', '2026-01-01 09:00:00+00', 'Change 9'),
	(11, 1, 'b1d5781111d84f7b3fe45a0852e59758cd7a87e5', '{0ade7c2cf97f75d009975f4d720d1fa6c19f4897}', '2026-01-01 10:00:00+00', 'Change 10'),
	(12, 1, '17ba0791499db908433b80f37c5fbc89b870084b', '{b1d5781111d84f7b3fe45a0852e59758cd7a87e5}', '2026-01-01 11:00:00+00', 'Change 11'),
	(13, 1, '7b52009b64fd0a2a49e6d8a939753077792b0554', '{17ba0791499db908433b80f37c5fbc89b870084b}', '2026-01-01 12:00:00+00', 'Change 12'),
	(14, 1, 'bd307a3ec329e10a2cff8fb87480823da114f8f4', '{7b52009b64fd0a2a49e6d8a939753077792b0554}', '2026-01-01 13:00:00+00', 'Change 13'),
	(15, 1, 'fa35e192121eabf3dabf9f5ea6abdbcbc107ac3b', '{bd307a3ec329e10a2cff8fb87480823da114f8f4}', '2026-01-01 14:00:00+00', 'Change 14'),
	(16, 1, 'f1abd670358e036c31296e66b3b66c382ac00812', '{fa35e192121eabf3dabf9f5ea6abdbcbc107ac3b}', '2026-01-01 15:00:00+00', 'Change 15');
INSERT INTO public.deliveries VALUES
	(1, 1);
INSERT INTO public.destinations VALUES
	(1, 1, 'webhook', 'http://127.0.0.1:9/alerts', 'whsec_CFHvJWRo36JxEG4Gu4Jzd0urCn8cwhuw', NULL, '2026-12-26 11:25:08.188861+00', 0, NULL, NULL);
INSERT INTO public.jobs VALUES
	(1, '43694de2-b231-4eca-8b13-8e0c7848d33b', 1, NULL, '{"kind": "run", "project": "project-607c4816", "machine": "cluster-a", "head": "main"}', 'cluster-a', NULL, 0, 'admin', '2026-12-26 11:25:07.759142+00', 'queued', '2026-12-26 11:25:07.759142+00', NULL, 0, NULL, 0, NULL, NULL, 'waiting for an agent on cluster-a', '', 0, NULL);
INSERT INTO public.members VALUES
	(1, '@example.org', 'read', 1);
INSERT INTO public.projects VALUES
	(1, 'project-607c4816', 'main', NULL, false, NULL, NULL);
INSERT INTO public.results VALUES
	(0.9998683190498666, 0.9998683190498666, 1, 1, 0, false, false, 'ok', '{0.9998683190498666}', NULL),
	(1.000639938763636, 1.000639938763636, 2, 1, 1, false, false, 'ok', '{1.000639938763636}', NULL),
	(1.0017389880158278, 1.0017389880158278, 1, 2, 0, false, false, 'ok', '{1.0017389880158278}', NULL),
	(0.997252416408375, 0.997252416408375, 2, 2, 1, false, false, 'ok', '{0.997252416408375}', NULL),
	(0.9965342243834325, 0.9965342243834325, 1, 3, 0, false, false, 'ok', '{0.9965342243834325}', NULL),
	(0.9993066188492138, 0.9993066188492138, 2, 3, 1, false, false, 'ok', '{0.9993066188492138}', NULL),
	(0.9997443250737139, 0.9997443250737139, 1, 4, 0, false, false, 'ok', '{0.9997443250737139}', NULL),
	(1.001790695075621, 1.001790695075621, 2, 4, 1, false, false, 'ok', '{1.001790695075621}', NULL),
	(0.9990870916033961, 0.9990870916033961, 1, 5, 0, false, false, 'ok', '{0.9990870916033961}', NULL),
	(1.000060427118485, 1.000060427118485, 2, 5, 1, false, false, 'ok', '{1.000060427118485}', NULL),
	(1.0006074861647647, 1.0006074861647647, 1, 6, 0, false, false, 'ok', '{1.0006074861647647}', NULL),
	(1.001458201150641, 1.001458201150641, 2, 6, 1, false, false, 'ok', '{1.001458201150641}', NULL),
	(1.0018054210757812, 1.0018054210757812, 1, 7, 0, false, false, 'ok', '{1.0018054210757812}', NULL),
	(0.9983445589349774, 0.9983445589349774, 2, 7, 1, false, false, 'ok', '{0.9983445589349774}', NULL),
	(0.9993310519070805, 0.9993310519070805, 1, 8, 0, false, false, 'ok', '{0.9993310519070805}', NULL),
	(1.0006301308436627, 1.0006301308436627, 2, 8, 1, false, false, 'ok', '{1.0006301308436627}', NULL),
	(0.9986186161960177, 0.9986186161960177, 1, 9, 0, false, false, 'ok', '{0.9986186161960177}', NULL),
	(0.9984132487256424, 0.9984132487256424, 2, 9, 1, false, false, 'ok', '{0.9984132487256424}', NULL),
	(0.9997935417399912, 0.9997935417399912, 1, 10, 0, false, false, 'ok', '{0.9997935417399912}', NULL),
	(1.0013089771308232, 1.0013089771308232, 2, 10, 1, false, false, 'ok', '{1.0013089771308232}', NULL),
	(1.1217658117603844, 1.1217658117603844, 1, 11, 0, false, false, 'ok', '{1.1217658117603844}', NULL),
	(1.1215597401612487, 1.1215597401612487, 2, 11, 1, false, false, 'ok', '{1.1215597401612487}', NULL),
	(1.1208092886974628, 1.1208092886974628, 1, 12, 0, false, false, 'ok', '{1.1208092886974628}', NULL),
	(1.1210615142401614, 1.1210615142401614, 2, 12, 1, false, false, 'ok', '{1.1210615142401614}', NULL),
	(1.11942865506869, 1.11942865506869, 1, 13, 0, false, false, 'ok', '{1.11942865506869}', NULL),
	(1.1229999096195906, 1.1229999096195906, 2, 13, 1, false, false, 'ok', '{1.1229999096195906}', NULL),
	(1.122198049660933, 1.122198049660933, 1, 14, 0, false, false, 'ok', '{1.122198049660933}', NULL),
	(1.1209756047144148, 1.1209756047144148, 2, 14, 1, false, false, 'ok', '{1.1209756047144148}', NULL),
	(1.1197863706086115, 1.1197863706086115, 1, 15, 0, false, false, 'ok', '{1.1197863706086115}', NULL),
	(1.1202840877581433, 1.1202840877581433, 2, 15, 1, false, false, 'ok', '{1.1202840877581433}', NULL),
	(1.1149061182629187, 1.1149061182629187, 1, 16, 0, false, false, 'ok', '{1.1149061182629187}', NULL),
	(1.1215820949062927, 1.1215820949062927, 2, 16, 1, false, false, 'ok', '{1.1215820949062927}', NULL);
INSERT INTO public.runs VALUES
	(1, '6c6d21fd-6ecc-4bbc-a7eb-f7550ef56986', 1, 1, 'cluster-a', 'default', '2026-01-01 00:00:00+00', '{"id": "6c6d21fd-6ecc-4bbc-a7eb-f7550ef56986", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "b6589fc6ab0dc82cf12099d1c2d40ab994e8410c", "parents": [], "committed_at": "2026-01-01T00:00:00Z", "subject": "Change 0"}, "started_at": "2026-01-01T00:00:00Z", "environment": {}, "context": {}}'),
	(2, 'c4882ac8-b34c-4b93-bec7-346ccd8e8582', 1, 2, 'cluster-a', 'default', '2026-01-02 00:00:00+00', '{"id": "c4882ac8-b34c-4b93-bec7-346ccd8e8582", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "356a192b7913b04c54574d18c28d46e6395428ab", "parents": ["b6589fc6ab0dc82cf12099d1c2d40ab994e8410c"], "committed_at": "2026-01-01T01:00:00Z", "subject": "Change 1"}, "started_at": "2026-01-02T00:00:00Z", "environment": {}, "context": {}}'),
	(3, 'f9bdd6fa-e48d-40ce-99bf-5b79b09ebef4', 1, 3, 'cluster-a', 'default', '2026-01-03 00:00:00+00', '{"id": "f9bdd6fa-e48d-40ce-99bf-5b79b09ebef4", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "parents": ["356a192b7913b04c54574d18c28d46e6395428ab"], "committed_at": "2026-01-01T02:00:00Z", "subject": "Change 2"}, "started_at": "2026-01-03T00:00:00Z", "environment": {}, "context": {}}'),
	(4, '8bbaafd9-0e8b-465a-a65c-aa36acdc001a', 1, 4, 'cluster-a', 'default', '2026-01-04 00:00:00+00', '{"id": "8bbaafd9-0e8b-465a-a65c-aa36acdc001a", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "77de68daecd823babbb58edb1c8e14d7106e83bb", "parents": ["da4b9237bacccdf19c0760cab7aec4a8359010b0"], "committed_at": "2026-01-01T03:00:00Z", "subject": "Change 3"}, "started_at": "2026-01-04T00:00:00Z", "environment": {}, "context": {}}'),
	(5, '370a3ff1-a4db-4bc0-9b68-3d2eec55e3b1', 1, 5, 'cluster-a', 'default', '2026-01-05 00:00:00+00', '{"id": "370a3ff1-a4db-4bc0-9b68-3d2eec55e3b1", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "1b6453892473a467d07372d45eb05abc2031647a", "parents": ["77de68daecd823babbb58edb1c8e14d7106e83bb"], "committed_at": "2026-01-01T04:00:00Z", "subject": "Change 4"}, "started_at": "2026-01-05T00:00:00Z", "environment": {}, "context": {}}'),
	(6, '9023bbdf-7aae-4eeb-a25a-45036ce55a39', 1, 6, 'cluster-a', 'default', '2026-01-06 00:00:00+00', '{"id": "9023bbdf-7aae-4eeb-a25a-45036ce55a39", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "parents": ["1b6453892473a467d07372d45eb05abc2031647a"], "committed_at": "2026-01-01T05:00:00Z", "subject": "Change 5"}, "started_at": "2026-01-06T00:00:00Z", "environment": {}, "context": {}}'),
	(7, '945ee31c-561c-40a3-a96e-085fa175f1a2', 1, 7, 'cluster-a', 'default', '2026-01-07 00:00:00+00', '{"id": "945ee31c-561c-40a3-a96e-085fa175f1a2", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "c1dfd96eea8cc2b62785275bca38ac261256e278", "parents": ["ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4"], "committed_at": "2026-01-01T06:00:00Z", "subject": "Change 6"}, "started_at": "2026-01-07T00:00:00Z", "environment": {}, "context": {}}'),
	(8, 'b19c5d5d-4b5d-47e7-a851-d13b54486c3f', 1, 8, 'cluster-a', 'default', '2026-01-08 00:00:00+00', '{"id": "b19c5d5d-4b5d-47e7-a851-d13b54486c3f", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "902ba3cda1883801594b6e1b452790cc53948fda", "parents": ["c1dfd96eea8cc2b62785275bca38ac261256e278"], "committed_at": "2026-01-01T07:00:00Z", "subject": "Change 7"}, "started_at": "2026-01-08T00:00:00Z", "environment": {}, "context": {}}'),
	(9, '6a3c0248-6385-4c5e-ae03-c32aefa10cab', 1, 9, 'cluster-a', 'default', '2026-01-09 00:00:00+00', '{"id": "6a3c0248-6385-4c5e-ae03-c32aefa10cab", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "fe5dbbcea5ce7e2988b8c69bcfdfde8904aabc1f", "parents": ["902ba3cda1883801594b6e1b452790cc53948fda"], "committed_at": "2026-01-01T08:00:00Z", "subject": "Change 8"}, "started_at": "2026-01-09T00:00:00Z", "environment": {}, "context": {}}'),
	(10, '048ee8d9-90cc-41c1-a5bb-61ed56370c80', 1, 10, 'cluster-a', 'default', '2026-01-10 00:00:00+00', '{"id": "048ee8d9-90cc-41c1-a5bb-61ed56370c80", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "0ade7c2cf97f75d009975f4d720d1fa6c19f4897", "parents": ["fe5dbbcea5ce7e2988b8c69bcfdfde8904aabc1f"], "committed_at": "2026-01-01T09:00:00Z", "subject": "Change 9"}, "started_at": "2026-01-10T00:00:00Z", "environment": {}, "context": {}}'),
	(11, 'a4c5e5d0-7a62-4634-8a79-b50bc2920a6d', 1, 11, 'cluster-a', 'default', '2026-01-11 00:00:00+00', '{"id": "a4c5e5d0-7a62-4634-8a79-b50bc2920a6d", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "b1d5781111d84f7b3fe45a0852e59758cd7a87e5", "parents": ["0ade7c2cf97f75d009975f4d720d1fa6c19f4897"], "committed_at": "2026-01-01T10:00:00Z", "subject": "Change 10"}, "started_at": "2026-01-11T00:00:00Z", "environment": {}, "context": {}}'),
	(12, 'dfb85e5a-3520-474e-b6ee-691be94177f4', 1, 12, 'cluster-a', 'default', '2026-01-12 00:00:00+00', '{"id": "dfb85e5a-3520-474e-b6ee-691be94177f4", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "17ba0791499db908433b80f37c5fbc89b870084b", "parents": ["b1d5781111d84f7b3fe45a0852e59758cd7a87e5"], "committed_at": "2026-01-01T11:00:00Z", "subject": "Change 11"}, "started_at": "2026-01-12T00:00:00Z", "environment": {}, "context": {}}'),
	(13, 'e98693b4-9d3c-4d3b-a984-128ca8486436', 1, 13, 'cluster-a', 'default', '2026-01-13 00:00:00+00', '{"id": "e98693b4-9d3c-4d3b-a984-128ca8486436", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "7b52009b64fd0a2a49e6d8a939753077792b0554", "parents": ["17ba0791499db908433b80f37c5fbc89b870084b"], "committed_at": "2026-01-01T12:00:00Z", "subject": "Change 12"}, "started_at": "2026-01-13T00:00:00Z", "environment": {}, "context": {}}'),
	(14, '0d1cb552-2342-4c15-be7d-262fd17d3485', 1, 14, 'cluster-a', 'default', '2026-01-14 00:00:00+00', '{"id": "0d1cb552-2342-4c15-be7d-262fd17d3485", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "bd307a3ec329e10a2cff8fb87480823da114f8f4", "parents": ["7b52009b64fd0a2a49e6d8a939753077792b0554"], "committed_at": "2026-01-01T13:00:00Z", "subject": "Change 13"}, "started_at": "2026-01-14T00:00:00Z", "environment": {}, "context": {}}'),
	(15, '5e7a78ab-c91e-4903-b1a8-1c3d9995dc94', 1, 15, 'cluster-a', 'default', '2026-01-15 00:00:00+00', '{"id": "5e7a78ab-c91e-4903-b1a8-1c3d9995dc94", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "fa35e192121eabf3dabf9f5ea6abdbcbc107ac3b", "parents": ["bd307a3ec329e10a2cff8fb87480823da114f8f4"], "committed_at": "2026-01-01T14:00:00Z", "subject": "Change 14"}, "started_at": "2026-01-15T00:00:00Z", "environment": {}, "context": {}}'),
	(16, 'a78e746d-b7ac-40bb-a0a3-8ded160139ac', 1, 16, 'cluster-a', 'default', '2026-01-16 00:00:00+00', '{"id": "a78e746d-b7ac-40bb-a0a3-8ded160139ac", "project": "project-607c4816", "machine": "cluster-a", "config": "default", "branch": "main", "commit": {"hash": "f1abd670358e036c31296e66b3b66c382ac00812", "parents": ["fa35e192121eabf3dabf9f5ea6abdbcbc107ac3b"], "committed_at": "2026-01-01T15:00:00Z", "subject": "Change 15"}, "started_at": "2026-01-16T00:00:00Z", "environment": {}, "context": {}}');
INSERT INTO public.series VALUES
	(2, 1, '\xc70344853d34672f6b5d23153b2d830427318530a69ebdd609dd349704ad577d', 'cluster-a', 'default', 'minigmg', 'default', '{"box": 64}', 1, 1, 'solve_time', 's', 'lower', NULL, false, NULL, NULL, 0.0016),
	(1, 1, '\x819c50c777fbbb9f1f0ff3c8d5b6577cfd8fc72ca193a178f009ad1dd23c2b8b', 'cluster-a', 'default', 'minigmg', 'default', '{"box": 32}', 1, 1, 'solve_time', 's', 'lower', 0.05, false, NULL, NULL, 0.002);
INSERT INTO public.tokens VALUES
	(1, 'admin', '\xba2728f42f8fb97255ebcae589b7636e07b97e1c37ad486e5244e6fd7dd20922', 'admin', NULL, NULL, '2026-12-26 11:24:52.443659+00', NULL, NULL),
	(2, 'nightly', '\xfc90a83931598386da68c360c5868951682ebad5256f950c9c055722e7c8f42d', 'upload', 1, 'cluster-a', '2026-12-26 11:25:07.824759+00', NULL, NULL);
SELECT pg_catalog.setval('public.alert_events_id_seq', 7, true);
SELECT pg_catalog.setval('public.alerts_id_seq', 2, true);
SELECT pg_catalog.setval('public.analysis_requests_id_seq', 18, true);
SELECT pg_catalog.setval('public.branches_id_seq', 1, true);
SELECT pg_catalog.setval('public.changes_id_seq', 10, true);
SELECT pg_catalog.setval('public.commits_id_seq', 16, true);
SELECT pg_catalog.setval('public.destinations_id_seq', 1, true);
SELECT pg_catalog.setval('public.jobs_id_seq', 1, true);
SELECT pg_catalog.setval('public.members_id_seq', 1, true);
SELECT pg_catalog.setval('public.projects_id_seq', 1, true);
SELECT pg_catalog.setval('public.runs_id_seq', 16, true);
SELECT pg_catalog.setval('public.series_id_seq', 2, true);
SELECT pg_catalog.setval('public.tokens_id_seq', 2, true);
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
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (destination_id, alert_id);
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT pk_destinations PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT pk_members PRIMARY KEY (id);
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
CREATE INDEX ix_jobs_alert_id ON public.jobs USING btree (alert_id);
CREATE INDEX ix_jobs_project_id_state ON public.jobs USING btree (project_id, state);
CREATE INDEX ix_members_email ON public.members USING btree (email);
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
ALTER TABLE ONLY public.series
    ADD CONSTRAINT fk_series_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT fk_sign_ins_token_id FOREIGN KEY (token_id) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT fk_tokens_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id);
