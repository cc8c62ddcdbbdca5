openapi: 3.1.0
info:
  title: wezk-server
  version: "1"
  summary: Groth16 proofs from keys that stay loaded.
  description: >
    Later releases may add paths, members and error codes. HEAD works wherever GET does. Another
    method gives 405 with the code wrong_method, and another path 404 with not_found. A request
    that is not valid HTTP gets an error that is not JSON.
  license: { name: MIT, identifier: MIT }
servers:
  - url: http://127.0.0.1:8716
security:
  - {}
  - token: []

paths:
  /circuits/{name}/prove:
    parameters: [$ref: "#/components/parameters/name"]
    post:
      operationId: prove
      summary: Make a proof, which has been verified before it is returned.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: circom's input.json. The server must have the circuit's .wasm.
          application/octet-stream:
            schema:
              description: A witness, as a .wtns file.
      responses:
        "200":
          description: What snarkjs's groth16.fullProve returns.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Claim" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/WrongType" }
        "422": { $ref: "#/components/responses/Unsatisfied" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Later" }

  /circuits/{name}/verify:
    parameters: [$ref: "#/components/parameters/name"]
    post:
      operationId: verify
      summary: Verify a proof. Only status 200 means that it holds.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Claim" }
      responses:
        "200":
          description: The proof holds.
          content:
            application/json:
              schema:
                type: object
                required: [valid]
                properties:
                  valid: { const: true }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/InsecureKey" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/WrongType" }
        "422": { $ref: "#/components/responses/InvalidProof" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Later" }

  /circuits/{name}/verification_key.json:
    parameters: [$ref: "#/components/parameters/name"]
    get:
      operationId: getVerificationKey
      summary: The verifying key.
      responses:
        "200":
          description: What snarkjs's zkey export verificationkey writes.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/VerificationKey" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/InsecureKey" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Later" }

  /circuits:
    get:
      operationId: listCircuits
      summary: The circuits, from the smallest key to the largest.
      responses:
        "200":
          description: The list.
          content:
            application/json:
              schema:
                type: object
                required: [circuits]
                properties:
                  circuits:
                    type: array
                    items: { $ref: "#/components/schemas/Circuit" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Later" }

  /health:
    get:
      operationId: getHealth
      summary: Whether the server takes requests to prove.
      responses:
        "200":
          description: It does. While the prover is restarting, they wait for it.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status: { enum: [ready, restarting] }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Later" }

  /metrics:
    get:
      operationId: getMetrics
      summary: Counts and times, for Prometheus.
      responses:
        "200":
          description: Prometheus's text format, version 0.0.4.
          content:
            text/plain:
              schema: { type: string }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Later" }

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed if the server was given --token-file.

  parameters:
    name:
      name: name
      in: path
      required: true
      description: The key's file name, without .zkey.
      schema: { type: string }

  schemas:
    Number:
      type: string
      pattern: "^[0-9]+$"
    G1:
      type: array
      description: x, y and z, where z is 1, or 0 for the point at infinity.
      items: { $ref: "#/components/schemas/Number" }
      minItems: 3
      maxItems: 3
    G2:
      type: array
      description: The same, with two numbers in each coordinate.
      items:
        type: array
        items: { $ref: "#/components/schemas/Number" }
        minItems: 2
        maxItems: 2
      minItems: 3
      maxItems: 3
    Proof:
      type: object
      required: [pi_a, pi_b, pi_c]
      properties:
        pi_a: { $ref: "#/components/schemas/G1" }
        pi_b: { $ref: "#/components/schemas/G2" }
        pi_c: { $ref: "#/components/schemas/G1" }
        protocol: { const: groth16 }
        curve: { enum: [bn128, bls12381] }
    Claim:
      type: object
      required: [proof, publicSignals]
      properties:
        proof: { $ref: "#/components/schemas/Proof" }
        publicSignals:
          type: array
          items: { $ref: "#/components/schemas/Number" }
    VerificationKey:
      type: object
      required: [protocol, curve, nPublic, vk_alpha_1, vk_beta_2, vk_gamma_2, vk_delta_2, IC]
      properties:
        protocol: { const: groth16 }
        curve: { enum: [bn128, bls12381] }
        nPublic: { type: integer }
        vk_alpha_1: { $ref: "#/components/schemas/G1" }
        vk_beta_2: { $ref: "#/components/schemas/G2" }
        vk_gamma_2: { $ref: "#/components/schemas/G2" }
        vk_delta_2: { $ref: "#/components/schemas/G2" }
        vk_alphabeta_12: { type: array }
        IC:
          type: array
          items: { $ref: "#/components/schemas/G1" }
    Circuit:
      type: object
      required: [name, curve, wires, publicSignals, inputs]
      properties:
        name: { type: string }
        curve: { enum: [bn254, bls12-381] }
        wires: { type: integer, description: The number of values in a witness. }
        publicSignals: { type: integer }
        inputs:
          type: [integer, "null"]
          description: The number of values in the inputs, or null if only witnesses are taken.
    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [code, message]
          properties:
            code: { type: string, description: For programs. }
            message: { type: string, description: "The cause, for people. It may change." }

  responses:
    Malformed:
      description: The body cannot be read, or does not have this circuit's signals or length.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: { error: { properties: { code: { enum: [malformed] } } } }
    Unauthorized:
      description: The token is missing or wrong.
      headers:
        WWW-Authenticate: { required: true, schema: { const: Bearer } }
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: { error: { properties: { code: { enum: [unauthorized] } } } }
    Forbidden:
      description: It comes from a web page, or there is no token and Host is not loopback.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: { error: { properties: { code: { enum: [forbidden] } } } }
    NotFound:
      description: There is no such circuit.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: { error: { properties: { code: { enum: [not_found] } } } }
    InsecureKey:
      description: Anyone can forge proofs for this key, and the server was not given --insecure.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: { error: { properties: { code: { enum: [insecure_key] } } } }
    TooLarge:
      description: The body is longer than this request has use for.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: { error: { properties: { code: { enum: [too_large] } } } }
    WrongType:
      description: The Content-Type is not one that this circuit takes.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: { error: { properties: { code: { enum: [wrong_type] } } } }
    Unsatisfied:
      description: The inputs or the witness break the circuit.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: { error: { properties: { code: { enum: [unsatisfied] } } } }
    InvalidProof:
      description: The proof does not hold for these public signals.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: { error: { properties: { code: { enum: [invalid_proof] } } } }
    Internal:
      description: The server's files, memory or device have failed.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: { error: { properties: { code: { enum: [internal] } } } }
    Later:
      description: The queue is full, or the server is stopping or cannot start its prover.
      headers:
        Retry-After: { required: true, schema: { type: string, pattern: "^[0-9]+$" } }
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            properties: { error: { properties: { code: { enum: [busy, unavailable] } } } }
