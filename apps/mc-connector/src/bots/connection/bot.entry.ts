// The bot's own process, one for each stay on the server. The game's data and physics never weigh on the connector.
import '@lodewright/body/main';
