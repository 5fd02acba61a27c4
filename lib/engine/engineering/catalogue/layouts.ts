/**
 * Where a stack's own conventions put a new product's files. `{name}` is the part's name in kebab case, `{name_}` in
 * snake case and `{Name}` in Pascal case; `{app_}` and `{App}` are the product's, and `{time}` is a migration's stamp.
 */
export interface Layout {
  name: string
  /** How a decision names it. */
  words: RegExp
  skeleton: string[]
  /** Set where React screens are part of the same application. */
  hasReact?: true
  /** For an SQL database, its first migration among them. */
  tables: string[]
  /** A flow's rules. */
  module: string
  /** The link to an outside service, where that lies elsewhere than a module. */
  service?: string
  screen: string
  /** The skeleton's file in which each new screen is registered. */
  routes?: string
  job: string
  api: string
  test: string
}

const VITE = {
  skeleton: ['package.json', 'index.html', 'src/main.tsx', 'src/App.tsx'],
  hasReact: true as const,
  module: 'src/lib/{name}.ts',
  screen: 'src/pages/{Name}.tsx',
  routes: 'src/App.tsx',
  test: 'src/lib/{name}.test.ts',
}
const PYTHON = {
  skeleton: ['pyproject.toml', 'app/__init__.py', 'app/main.py'],
  tables: ['app/models.py', 'migrations/versions/0001_initial.py'],
  module: 'app/{name_}.py',
  screen: 'app/templates/{name_}.html',
  routes: 'app/main.py',
  job: 'app/jobs/{name_}.py',
  api: 'app/api.py',
  test: 'tests/test_{name_}.py',
}
const SPRING = 'src/main/java/com/example/{app_}'

/** For a product that keeps nothing online. */
export const BROWSER_ONLY: Layout = {
  ...VITE,
  name: 'browser',
  words: /\bVite\b/i,
  tables: ['src/lib/storage.ts'],
  job: 'src/lib/{name}.ts',
  api: 'src/lib/api.ts',
}

/** The first whose words a decision has is taken, so a language stands with its usual framework, after the others. */
export const LAYOUTS: Layout[] = [
  {
    ...VITE,
    name: 'Supabase',
    words: /\bsupabase\b/i,
    skeleton: [...VITE.skeleton, 'supabase/config.toml'],
    tables: ['supabase/migrations/{time}_initial.sql', 'src/lib/database.ts'],
    // A service's key must not reach the browser.
    service: 'supabase/functions/{name}/index.ts',
    job: 'supabase/functions/{name}/index.ts',
    api: 'supabase/functions/api/index.ts',
  },
  {
    ...VITE,
    name: 'Firebase',
    words: /\bfirebase\b/i,
    skeleton: [...VITE.skeleton, 'firebase.json'],
    tables: ['firestore.rules', 'src/lib/database.ts'],
    service: 'functions/src/{name}.ts',
    job: 'functions/src/{name}.ts',
    api: 'functions/src/api.ts',
  },
  { ...PYTHON, name: 'FastAPI', words: /\bfast ?api\b/i },
  { ...PYTHON, name: 'Flask', words: /\bflask\b/i },
  {
    name: 'Express',
    words: /\bExpress\b|\bexpress\.?js\b/,
    skeleton: ['package.json', 'src/app.ts', 'src/server.ts'],
    tables: ['prisma/schema.prisma', 'prisma/migrations/{time}_initial/migration.sql', 'src/database.ts'],
    module: 'src/{name}.ts',
    screen: 'views/{name}.ejs',
    routes: 'src/app.ts',
    job: 'src/jobs/{name}.ts',
    api: 'src/routes/api.ts',
    test: 'src/{name}.test.ts',
  },
  {
    name: 'Django',
    words: /\b(?:django|python)\b/i,
    skeleton: ['pyproject.toml', 'manage.py', 'config/settings.py', 'config/urls.py', '{app_}/apps.py'],
    tables: ['{app_}/models.py', '{app_}/migrations/0001_initial.py'],
    module: '{app_}/{name_}.py',
    screen: '{app_}/templates/{app_}/{name_}.html',
    routes: 'config/urls.py',
    job: '{app_}/management/commands/{name_}.py',
    api: '{app_}/api.py',
    test: '{app_}/tests/test_{name_}.py',
  },
  {
    name: 'Rails',
    words: /\b(?:rails|ruby)\b/i,
    skeleton: ['Gemfile', 'config/application.rb', 'config/routes.rb', 'app/views/layouts/application.html.erb'],
    tables: ['config/database.yml', 'db/migrate/{time}_create_tables.rb', 'app/models/application_record.rb'],
    module: 'app/controllers/{name_}_controller.rb',
    service: 'app/services/{name_}.rb',
    screen: 'app/views/{name_}/show.html.erb',
    routes: 'config/routes.rb',
    job: 'app/jobs/{name_}_job.rb',
    api: 'app/controllers/api/base_controller.rb',
    test: 'test/integration/{name_}_test.rb',
  },
  {
    name: 'Laravel',
    words: /\b(?:laravel|php)\b/i,
    skeleton: ['composer.json', 'bootstrap/app.php', 'routes/web.php', 'resources/views/layouts/app.blade.php'],
    tables: ['config/database.php', 'database/migrations/0001_01_01_000000_create_tables.php'],
    module: 'app/Http/Controllers/{Name}Controller.php',
    service: 'app/Services/{Name}.php',
    screen: 'resources/views/{name}.blade.php',
    routes: 'routes/web.php',
    job: 'app/Console/Commands/{Name}.php',
    api: 'routes/api.php',
    test: 'tests/Feature/{Name}Test.php',
  },
  {
    name: 'Spring Boot',
    words: /\b(?:spring|java|kotlin)\b/i,
    skeleton: ['pom.xml', `${SPRING}/Application.java`, 'src/main/resources/application.properties'],
    tables: ['src/main/resources/db/migration/V1__initial.sql'],
    module: `${SPRING}/{Name}Controller.java`,
    service: `${SPRING}/{Name}Service.java`,
    screen: 'src/main/resources/templates/{name}.html',
    job: `${SPRING}/{Name}Job.java`,
    api: `${SPRING}/ApiController.java`,
    test: 'src/test/java/com/example/{app_}/{Name}Test.java',
  },
  {
    name: 'ASP.NET Core',
    words: /\.NET\b|\bC#/i,
    skeleton: ['src/{App}/{App}.csproj', 'src/{App}/Program.cs', 'tests/{App}.Tests/{App}.Tests.csproj'],
    tables: ['src/{App}/Data/AppDbContext.cs', 'src/{App}/Migrations/{time}_Initial.cs'],
    module: 'src/{App}/Pages/{Name}.cshtml.cs',
    service: 'src/{App}/Services/{Name}Service.cs',
    screen: 'src/{App}/Pages/{Name}.cshtml',
    job: 'src/{App}/Jobs/{Name}Job.cs',
    api: 'src/{App}/Controllers/ApiController.cs',
    test: 'tests/{App}.Tests/{Name}Tests.cs',
  },
  {
    name: 'Go',
    words: /(?<=\w\W+)Go\b|^Go\W*$|\b[Gg]olang\b/,
    skeleton: ['go.mod', 'cmd/server/main.go', 'internal/app/server.go'],
    tables: ['migrations/0001_initial.sql', 'internal/app/database.go'],
    module: 'internal/app/{name_}.go',
    screen: 'internal/app/templates/{name_}.html',
    routes: 'internal/app/server.go',
    job: 'internal/app/{name_}.go',
    api: 'internal/app/api.go',
    test: 'internal/app/{name_}_test.go',
  },
  {
    name: 'Axum',
    words: /\b(?:axum|rust)\b/i,
    skeleton: ['Cargo.toml', 'src/main.rs', 'src/lib.rs'],
    tables: ['migrations/0001_initial.sql', 'src/database.rs'],
    module: 'src/{name_}.rs',
    screen: 'templates/{name_}.html',
    routes: 'src/lib.rs',
    job: 'src/{name_}.rs',
    api: 'src/api.rs',
    test: 'tests/{name_}.rs',
  },
  {
    name: 'Next.js',
    words: /\b(?:next\.?js|typescript|javascript|node(?:\.?js)?)\b/i,
    skeleton: ['package.json', 'tsconfig.json', 'app/layout.tsx', 'app/page.tsx'],
    hasReact: true,
    tables: ['prisma/schema.prisma', 'prisma/migrations/{time}_initial/migration.sql', 'lib/database.ts'],
    module: 'lib/{name}.ts',
    screen: 'app/{name}/page.tsx',
    job: 'app/api/jobs/{name}/route.ts',
    api: 'app/api/v1/[...path]/route.ts',
    test: 'lib/{name}.test.ts',
  },
]

/** Screens that are a project of their own, beside the back end. */
export const SEPARATE_SCREENS: (Pick<Layout, 'name' | 'words' | 'skeleton' | 'screen'> & { test: string })[] = [
  [
    'React Native',
    'mobile/package.json mobile/app/_layout.tsx',
    'mobile/app/{name}.tsx',
    'mobile/__tests__/app.test.tsx',
  ],
  [
    'Flutter',
    'mobile/pubspec.yaml mobile/lib/main.dart',
    'mobile/lib/screens/{name_}.dart',
    'mobile/test/app_test.dart',
  ],
  ['React', 'web/package.json web/src/App.tsx', 'web/src/pages/{Name}.tsx', 'web/src/App.test.tsx'],
  ['Vue', 'web/package.json web/src/App.vue', 'web/src/views/{Name}.vue', 'web/src/App.test.ts'],
  [
    'Svelte',
    'web/package.json web/src/routes/+layout.svelte',
    'web/src/routes/{name}/+page.svelte',
    'web/src/app.test.ts',
  ],
  ['Angular', 'web/package.json web/src/app/app.ts', 'web/src/app/{name}/{name}.ts', 'web/src/app/app.spec.ts'],
].map(([name = '', skeleton = '', screen = '', test = '']) => ({
  name,
  words: new RegExp(`\\b${name}\\b`, 'i'),
  skeleton: skeleton.split(' '),
  screen,
  test,
}))

/** Test tools that keep their files elsewhere than the stack's usual one. */
export const TEST_FILES: Record<string, string> = {
  RSpec: 'spec/requests/{name_}_spec.rb',
  Playwright: 'e2e/{name}.spec.ts',
  Cypress: 'cypress/e2e/{name}.cy.ts',
}

/** By host, or else by option. */
export const HOSTING_FILES: Partial<Record<string, string[]>> = {
  Render: ['render.yaml'],
  Vercel: ['vercel.json'],
  Heroku: ['Procfile'],
  'Fly.io': ['fly.toml', 'Dockerfile'],
  Railway: ['railway.json'],
  'Cloudflare Pages': ['wrangler.toml'],
  'GitHub Pages': ['.github/workflows/pages.yml'],
  Netlify: ['netlify.toml'],
  'own-server': ['Dockerfile', 'compose.yaml'],
  kubernetes: ['Dockerfile', 'k8s/deployment.yaml'],
}
