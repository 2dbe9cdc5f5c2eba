const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Keys that the game itself writes into entities, block entities and items, from 1.20 on. No data file lists them. */
export const NBT_KEYS = words(`
  AbsorptionAmount ActiveEffects Age Air Ambient Amount Amplifier AngerTime AngryAt ArmorDropChances ArmorItems
  AttachFace AttributeModifiers AttributeName Attributes Base BatFlags Bees BlockEntityTag BlockState BlockStateTag Body
  Brain Bred BrewTime BurnTime CanBreakDoors CanDestroy CanJoinRaid CanPickUpLoot CanPlaceOn CannotBeHunted
  CannotEnterHiveTicks CannotHunt ChestedHorse CollarColor Color Command CookTime CookTimeTotal CookingTimes
  CookingTotalTimes Count CustomModelData CustomName CustomNameVisible CustomPotionColor Damage DataVersion DeathLootTable
  DeathTime Delay Dimension DisabledSlots DragonPhase DropItem DrownedConversionTime Duration EatingHaystack EggLayTime
  Enchantments EnderItems EntityTag ExplosionPower ExplosionRadius Explosions Facing FallDistance FallFlying Fire Fireworks
  Fixed Flight FoodLevel ForcedAge FromBucket Fuel Fuse Glowing Gossips HandDropChances HandItems HasEgg HasNectar
  HasStung HasVisualFire Head Health HiddenGene HideFlags HurtByTimestamp HurtTime Id InLove InWaterTime Inventory
  Invisible Invulnerable IsBaby IsChickenJockey IsImmuneToZombification Item ItemDropChance ItemRotation Items LastDeathLocation
  LastGossipDecay LastOutput LastRestock Leash LeftArm LeftHanded LeftLeg Levels Lifetime Lock LootTable LootTableSeed Lore
  LoveCause MainGene Marker MaxNearbyEntities MaxSpawnDelay MinSpawnDelay Modifiers Motion Name NoAI NoBasePlate NoGravity
  Offers OnGround Operation Owner Passengers PatrolLeader Patrolling Pattern Patterns PersistenceRequired PickupDelay
  PlayerCreated PortalCooldown Pos Pose Potion Properties RabbitType Recipes RecipesUsed RecordItem RepairCost
  RequiredPlayerRange RestocksToday RightArm RightLeg RootVehicle Rotation Saddle SaddleItem Score SelectedItem
  SelectedItemSlot Sheared ShoulderEntityLeft ShoulderEntityRight ShowArms ShowIcon ShowParticles Silent Sitting Size
  SkullOwner SleepTimer Slot Small SpawnAngle SpawnCount SpawnData SpawnDimension SpawnForced SpawnPotentials SpawnRange
  SpawnX SpawnY SpawnZ StoredEnchantments StrayConversionTime Strength SuccessCount Tags Tame Target Team Temper Thrower
  TicksFrozen TileX TileY TileZ Time TrackOutput TransferCooldown Trim Type UUID Unbreakable Value Variant VillagerData Wave
  Xp XpLevel XpP XpSeed XpTotal abilities active_effects alignment ambient amount amplifier angle attributes author auto
  back_text background base billboard block_state body body_armor_drop_chance body_armor_item bold brightness buy buyB
  chest color components conditionMet cooking_time_spent cooking_total_time cooldown_ticks count crit
  current_impulse_context_reset_grace_time custom_effects damage data demand dimension display drop_chances duration
  enteredNetherPosition entity equipment extra facing fall_distance feet filtered flySpeed flying foodExhaustionLevel
  foodLevel foodSaturationLevel foodTickTimer forced front_text fuse generation glow_color_override has_glowing_text head
  height id ignited ignore_fall_damage_from_current_explosion inGround instabuild interpolation_duration invulnerable
  isBlastingFurnaceFilteringCraftable isBlastingFurnaceGuiOpen isFilteringCraftable isFurnaceFilteringCraftable
  isFurnaceGuiOpen isGuiOpen isSmokerFilteringCraftable isSmokerGuiOpen is_waxed italic item item_display leash
  left_rotation legs level levels life line_width lit_time_remaining lit_total_time lvl mainhand material maxUses mayBuild
  mayfly memories messages modifiers name obfuscated offhand operation pages pattern patterns pickup pitch playerGameType
  pos potion powered previousPlayerGameType priceMultiplier profession profile properties raw recipeBook recipes resolved
  respawn rewardExp right_rotation saddle scale see_through seenCredits sell shadow shadow_radius shadow_strength
  show_icon show_in_tooltip show_particles slot sound_variant spawn_extra_particles_on_fall specialPrice strikethrough tag
  teleport_duration text text_opacity ticks_since_last_warning title toBeDisplayed transformation translate translation ttl
  type underlined uses value variant view_range walkSpeed warden_spawn_tracker warning_level wasOnGround weight width with
  x xp y yaw z Bukkit.updateLevel Paper.Origin Paper.OriginWorld Paper.SpawnReason Spigot.ticksLived WorldUUIDLeast
  WorldUUIDMost bukkit expToDrop firstPlayed keepLevel lastKnownName lastPlayed newExp newLevel newTotalExp Paper LastLogin
  LastSeen Bukkit.Aware`);

/** Paths of the game's ids that minecraft-data has no list of: item components, structures, points of interest. */
export const UNLISTED_IDS = words(`
  attribute_modifiers banner_patterns base_color bees block_entity_data block_state bucket_entity_data bundle_contents
  can_break can_place_on charged_projectiles consumable container container_loot custom_data custom_model_data
  custom_name damage damage_resistant death_protection dyed_color enchantable enchantment_glint_override enchantments
  entity_data equippable firework_explosion fireworks food glider hide_additional_tooltip hide_tooltip instrument
  item_model item_name jukebox_playable lock lodestone_tracker lore map_color map_decorations map_id max_damage
  max_stack_size ominous_bottle_amplifier pot_decorations potion_contents profile rarity repair_cost repairable
  stored_enchantments suspicious_stew_effects tool tooltip_display trim unbreakable use_cooldown weapon
  writable_book_content written_book_content random_spawn_bonus sign hanging_sign mob_spawner skull banner bed
  ancient_city bastion_remnant buried_treasure desert_pyramid end_city fortress igloo jungle_pyramid mansion mineshaft
  mineshaft_mesa monument ocean_ruin ocean_ruin_cold ocean_ruin_warm pillager_outpost ruined_portal ruined_portal_desert
  ruined_portal_jungle ruined_portal_mountain ruined_portal_nether ruined_portal_ocean ruined_portal_swamp shipwreck
  shipwreck_beached stronghold swamp_hut trail_ruins trial_chambers village village_desert village_plains
  village_savanna village_snowy village_taiga home job_site meeting meeting_point temperate warm cold snow
  mob_effect entity_type attribute enchantment damage_type particle_type worldgen/biome worldgen/structure`);

/** Fixed values of arguments and of NBT fields. */
export const FIXED_VALUES = words(`
  true false black dark_blue dark_green dark_aqua dark_red dark_purple gold gray dark_gray blue green aqua red
  light_purple yellow white reset orange magenta light_blue lime pink light_gray cyan purple brown sidebar list
  below_name belowName north south east west up down center left right fixed vertical horizontal add_value
  add_multiplied_base add_multiplied_total mainhand offhand head chest legs feet master music record weather block
  hostile neutral player ambient voice peaceful easy normal hard survival creative adventure spectator`);
