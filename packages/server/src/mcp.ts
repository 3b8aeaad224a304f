export { createMcpServer, serveMcp, type McpOptions } from './mcp-server.js';
