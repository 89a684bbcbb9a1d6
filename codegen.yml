schema: schema.graphql
generates:
  src/api/resolverTypes.generated.ts:
    plugins: [typescript, typescript-resolvers]
    config:
      useTypeImports: true
      enumsAsTypes: true
      mapperTypeSuffix: Value
      contextType: ./createContext.ts#Context
      mappers:
        Document: ../graph/listings.ts#DocumentHead
        Entity: ../graph/listings.ts#Entity
        Fact: ../graph/listings.ts#Fact
        Evidence: ../graph/listings.ts#Evidence
        Job: ../graph/jobs.ts#Job
        CorpusConnection: ./Connection.ts#Connection<Corpus>
        DocumentConnection: ./Connection.ts#Connection<DocumentHeadValue>
        DocumentErrorConnection: ./Connection.ts#Connection<DocumentError>
        EntityConnection: ./Connection.ts#Connection<EntityValue>
        FactConnection: ./Connection.ts#Connection<FactValue>
        EvidenceConnection: ./Connection.ts#Connection<EvidenceValue>
