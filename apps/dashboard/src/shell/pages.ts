import {
  Activity,
  BookMarked,
  Bug,
  Camera,
  Castle,
  ChartColumn,
  Compass,
  History,
  KeyRound,
  type LucideIcon,
  MapIcon,
  Pickaxe,
  Repeat,
  ScrollText,
  SquareTerminal,
  Vote,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { AuditPage } from '../audit/audit-page.tsx';
import { BotPage } from '../bot/bot-page.tsx';
import { ErrorsPage } from '../errors/errors-page.tsx';
import { HealthPage } from '../health/health-page.tsx';
import { HistoryPage } from '../history/history-page.tsx';
import { MapPage } from '../map/lazy-map.ts';
import { MemoryPage } from '../memory/memory-page.tsx';
import { OverviewPage } from '../overview/overview-page.tsx';
import { RulesPage } from '../rules/rules-page.tsx';
import { RunsPage } from '../runs/runs-page.tsx';
import { SchematicsPage } from '../schematics/schematics-page.tsx';
import { SnapshotsPage } from '../snapshots/snapshots-page.tsx';
import { TokensPage } from '../tokens/tokens-page.tsx';
import { UsagePage } from '../usage/usage-page.tsx';
import { VotePage } from '../vote/vote-page.tsx';
import type { Session } from '../session.ts';

interface PageEntry {
  name: string;
  title: string;
  Icon: LucideIcon;
  Body: ComponentType<{ id: string | undefined }>;
}

const OPERATORS_PAGES: PageEntry[] = [
  { name: 'history', title: 'History', Icon: History, Body: HistoryPage },
  { name: 'health', title: 'Health', Icon: Activity, Body: HealthPage },
  { name: 'snapshots', title: 'Snapshots', Icon: Camera, Body: SnapshotsPage },
];

const NEED_RCON = ['rules', 'vote', 'health', 'snapshots'];

export const pagesFor = (session: Session, hasRcon = true): PageEntry[] =>
  allowedPages(session).filter(({ name }) => hasRcon || !NEED_RCON.includes(name));

function allowedPages({ isOperator, isOwner }: Session): PageEntry[] {
  return [
    { name: 'overview', title: 'Overview', Icon: Compass, Body: OverviewPage },
    { name: 'runs', title: 'Runs', Icon: SquareTerminal, Body: RunsPage },
    ...(isOperator ? [{ name: 'rules', title: 'Rules', Icon: Repeat, Body: RulesPage }] : []),
    { name: 'map', title: 'Map', Icon: MapIcon, Body: MapPage },
    { name: 'bot', title: 'Bot', Icon: Pickaxe, Body: BotPage },
    { name: 'memory', title: 'Memory', Icon: BookMarked, Body: MemoryPage },
    { name: 'schematics', title: 'Schematics', Icon: Castle, Body: SchematicsPage },
    { name: 'vote', title: 'Vote', Icon: Vote, Body: VotePage },
    ...(isOperator ? OPERATORS_PAGES : []),
    { name: 'errors', title: 'Errors', Icon: Bug, Body: ErrorsPage },
    { name: 'audit', title: 'Audit log', Icon: ScrollText, Body: AuditPage },
    { name: 'usage', title: 'Usage', Icon: ChartColumn, Body: UsagePage },
    ...(isOwner ? [{ name: 'tokens', title: 'Tokens', Icon: KeyRound, Body: TokensPage }] : []),
  ];
}
