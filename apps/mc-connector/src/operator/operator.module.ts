import { Module } from '@nestjs/common';
import { GameModule } from '../game/game.module.ts';
import { ServerModule } from '../server/server.module.ts';
import { BlockTools } from './building/block-tools.ts';
import { BuildTools } from './building/build-tools.ts';
import { DesignCheck } from './building/design-check.ts';
import { ForceCheck } from './building/force-check.ts';
import { SchematicTools } from './building/schematic-tools.ts';
import { SourceRemoval } from './building/source-removal.ts';
import { BlockCommands } from './commands/block-commands.ts';
import { WorldHeights } from './commands/world-heights.ts';
import { CommandOrigins } from './console/command-origins.ts';
import { ConsoleEdits } from './console/console-edits.ts';
import { ConsoleTools } from './console/console-tools.ts';
import { SavedAreaGuard } from './console/saved-area-guard.ts';
import { Captures } from './designs/captures.ts';
import { Designs } from './designs/designs.ts';
import { Grounds } from './designs/grounds.ts';
import { SchematicFolder } from './designs/schematic-folder.ts';
import { ServerFit } from './designs/server-fit.ts';
import { Transforms } from './designs/transforms.ts';
import { EditRunner } from './edits/edit-runner.ts';
import { EditViews } from './edits/edit-views.ts';
import { LandRights } from './edits/land-rights.ts';
import { SavedAreaClaim } from './edits/saved-area-claim.ts';
import { ConsoleFeedback } from './feedback/console-feedback.ts';
import { CustomNames } from './feedback/custom-names.ts';
import { CommandGate } from './gate/command-gate.ts';
import { HarmAssessor } from './harm/harm-assessor.ts';
import { HazardCheck } from './hazards/hazard-check.ts';
import { Hazards } from './hazards/hazards.ts';
import { NearbyEntities } from './hazards/nearby-entities.ts';
import { ChunkHolds } from './journal/chunk-holds.ts';
import { JournalCheck } from './journal/journal-check.ts';
import { Journal } from './journal/journal.ts';
import { Snapshots } from './journal/snapshots.ts';
import { WorldSaves } from './journal/world-saves.ts';
import { KeptItems } from './kept-items/kept-items.ts';
import { SpareCopies } from './kept-items/spare-copies.ts';
import { Painter } from './pictures/painter.ts';
import { BlockReader } from './scans/block-reader.ts';
import { Decorations } from './scans/decorations.ts';
import { RconScan } from './scans/rcon-scan.ts';
import { LineOfSight } from './sight/line-of-sight.ts';
import { PlayerTool } from './sight/player-tool.ts';
import { RconRay } from './sight/rcon-ray.ts';
import { SurveyTool } from './sight/survey-tool.ts';
import { Views } from './sight/views.ts';
import { Drops } from './undo/drops.ts';
import { EditTools } from './undo/edit-tools.ts';
import { EntityUndo } from './undo/entity-undo.ts';
import { Restorer } from './undo/restorer.ts';
import { RunUndoer } from './undo/run-undoer.ts';
import { Undoer } from './undo/undoer.ts';

const exported = [
  BlockCommands,
  BlockReader,
  BuildTools,
  ChunkHolds,
  CommandGate,
  ConsoleFeedback,
  Designs,
  EditRunner,
  Journal,
  Painter,
  SavedAreaClaim,
  ServerFit,
  Undoer,
  WorldHeights,
  WorldSaves,
];

@Module({
  imports: [ServerModule, GameModule],
  providers: [
    ...exported,
    BlockTools,
    Captures,
    CommandOrigins,
    ConsoleEdits,
    ConsoleTools,
    CustomNames,
    Decorations,
    DesignCheck,
    Drops,
    EditTools,
    EditViews,
    EntityUndo,
    ForceCheck,
    Grounds,
    HarmAssessor,
    HazardCheck,
    Hazards,
    JournalCheck,
    KeptItems,
    LandRights,
    LineOfSight,
    NearbyEntities,
    PlayerTool,
    RconRay,
    RconScan,
    Restorer,
    RunUndoer,
    SavedAreaGuard,
    SchematicFolder,
    SchematicTools,
    Snapshots,
    SourceRemoval,
    SpareCopies,
    SurveyTool,
    Transforms,
    Views,
  ],
  exports: exported,
})
export class OperatorModule {}
